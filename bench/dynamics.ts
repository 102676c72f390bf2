// The geometry of learned dynamics for one frame, on one core, beside plain dual quaternion skinning.
import { embedGraph } from '../src/dynamics/geometry/embedded-graph.js';
import { coarseNet, fineNet } from '../src/dynamics/geometry/networks.js';
import { DynamicGeometry } from '../src/dynamics/model.js';
import { PRESETS } from '../src/dynamics/settings.js';
import { dancer } from '../src/dynamics/studio/dancer.js';
import { buildTemplate } from '../src/dynamics/template.js';
import { range } from '../src/math/scalar.js';
import { samplePose } from '../src/model/clip.js';
import { Skinner } from '../src/model/skinning.js';
import { generateClips } from '../src/motion/clips.js';
import { nodeCodecs } from '../src/node/codecs.js';
import { printTable, timeOf } from './report.js';

const VERTICES = 5000;
const RUNS = 60;

export async function benchDynamics(): Promise<void> {
  const character = dancer();
  const template = await buildTemplate(character, { vertices: VERTICES, textureSide: 64, codecs: nodeCodecs });
  const [walk] = generateClips(character, { names: ['walk'] }).clips;
  const skinner = new Skinner({ positions: template.positions }, template.skin, template.skeleton);
  const rows = (['small', 'paper'] as const).map((preset) => {
    const { nodes, window, coarse, fine } = PRESETS[preset];
    const graph = embedGraph(template, nodes);
    const poses = range(window.past + 1).map((at) => samplePose(template.skeleton, walk, at * window.spacing));
    // The time does not depend on what the weights have learnt.
    const weights = [
      coarseNet(template, graph, poses.length, { shape: coarse }),
      fineNet(template, poses.length, { shape: fine }),
    ].map(({ net }) => net.weights());
    const geometry = new DynamicGeometry({
      template,
      graph,
      window,
      coarse: { shape: coarse, weights: weights[0] },
      fine: { shape: fine, weights: weights[1] },
    });
    const [learned, plain] = [
      timeOf(() => geometry.deform(poses), RUNS),
      timeOf(() => skinner.deform(poses[0], 'dual-quaternion'), RUNS),
    ];
    return {
      preset,
      'million weights': (weights[0].length + weights[1].length) / 1e6,
      ms: 1000 * learned,
      'frames a second': 1 / learned,
      'times skinning': learned / plain,
    };
  });
  printTable(`Learned geometry of ${template.rigidity.length} vertices`, rows);
}

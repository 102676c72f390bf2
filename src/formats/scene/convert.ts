import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import * as vec3 from '../../math/vec3.js';
import type { Track } from '../../model/clip.js';
import { NO_BONE } from '../../model/skeleton.js';
import { withAncestors } from './flatten.js';
import type { Scene, SceneNode, ScenePart } from './scene.js';

/** What happens to a node's transform: a turn in its parent's space, and factors on its translation and scale. */
interface Change {
  turn: quat.Quat;
  stretch: number;
  rescale: number;
}

function scaling(factor: number): mat4.Mat4 {
  return mat4.compose(vec3.ZERO, quat.IDENTITY, [factor, factor, factor]);
}

function changeNode(node: SceneNode, { turn, stretch, rescale }: Change): SceneNode {
  return {
    ...node,
    translation: quat.rotate(turn, vec3.scale(node.translation, stretch)),
    rotation: quat.multiply(turn, node.rotation),
    scale: vec3.scale(node.scale, rescale),
  };
}

function changeTrack(track: Track, { turn, stretch, rescale }: Change): Track {
  if (track.path === 'scale') return { ...track, values: track.values.map((value) => value * rescale) };
  const values = track.values.slice();
  const width = track.path === 'rotation' ? 4 : 3;
  for (let key = 0; width * key < values.length; key++) {
    if (track.path === 'rotation') quat.write(values, key, quat.multiply(turn, quat.read(values, key)));
    else vec3.write(values, key, quat.rotate(turn, vec3.scale(vec3.read(values, key), stretch)));
  }
  return { ...track, values };
}

function changePart(part: ScenePart, conversion: mat4.Mat4, units: number[]): ScenePart {
  const offset = mat4.multiply(scaling(units[part.node]), part.offset ?? mat4.IDENTITY);
  if (!part.influences) return { ...part, offset };
  const { joints, inverseBinds, boundAt } = part.influences.skin;
  const skin = {
    joints,
    inverseBinds: inverseBinds.map((matrix, joint) => mat4.multiply(scaling(units[joints[joint]]), matrix)),
    boundAt: boundAt && mat4.multiply(conversion, boundAt),
  };
  return { ...part, offset, influences: { ...part.influences, skin } };
}

/**
 * Carries a scene into other axes and units, given as a turn or mirror with an even scale. Each node's overall scale
 * goes into what hangs from it, so that bones come out unscaled: files often set a hundredth against a hundred, and
 * engines and retargeters handle that badly.
 */
export function convertScene(scene: Scene, conversion: mat4.Mat4): Scene {
  const { nodes } = scene;
  // A mirror is a turn with a negative even scale.
  const unit = Math.cbrt(mat4.determinant(conversion));
  const { rotation } = mat4.decompose(mat4.multiply(conversion, scaling(1 / unit)));
  /** For each node, the length in the new space of one unit of its old one. */
  const units = nodes.map(() => unit);
  const changes: Change[] = [];
  for (const node of withAncestors(nodes, nodes.keys())) {
    const { parent, scale } = nodes[node];
    const [above, own] = [units[parent] ?? unit, Math.cbrt(Math.abs(scale[0] * scale[1] * scale[2])) || 1];
    units[node] = above * own;
    changes[node] = { turn: parent === NO_BONE ? rotation : quat.IDENTITY, stretch: above, rescale: 1 / own };
  }
  return {
    ...scene,
    nodes: nodes.map((node, index) => changeNode(node, changes[index])),
    parts: scene.parts.map((part) => changePart(part, conversion, units)),
    clips: scene.clips.map((clip) => ({
      ...clip,
      tracks: clip.tracks.map((track) => changeTrack(track, changes[track.bone])),
    })),
  };
}

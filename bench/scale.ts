// Time and memory at the usual size of each kind of input, and at ten times that.
import { writeFileSync } from 'node:fs';
import { range } from '../src/math/scalar.js';
import type { Character } from '../src/model/character.js';
import { carriedPose, samplePose } from '../src/model/clip.js';
import { triangleCount } from '../src/model/mesh.js';
import { bakeClip } from '../src/motion/bake.js';
import { generateClips } from '../src/motion/clips.js';
import { exportClip } from '../src/pipeline/export.js';
import { rigAsset } from '../src/pipeline/rig.js';
import { adultOf, saved } from './bodies.js';
import { type Measured, runRigwright, scratch } from './processes.js';
import { printTable } from './report.js';
import { captureWave } from './video.js';

/** A wave lasts 2.8 s. */
const USUAL = { triangles: 60_000, captureSeconds: 60, waves: 2 };
const FACTORS = [1, 10];
const CAPTURE_RATE = 120;

type Trial = (factor: number) => Promise<Measured & { size: string }>;

/** Walks straight on, as a BVH. */
function walkOf(character: Character, seconds: number): Uint8Array {
  const { skeleton } = character.rig;
  const [walk] = generateClips(character, { names: ['walk'] }).clips;
  const poses = range(seconds * CAPTURE_RATE + 1).map((frame) => {
    const time = frame / CAPTURE_RATE;
    return carriedPose(skeleton, samplePose(skeleton, walk, time % walk.duration), walk, time);
  });
  const clips = [bakeClip('take', skeleton, poses, { duration: seconds, loop: false })];
  return exportClip({ ...character, clips }, { to: 'bvh', fps: CAPTURE_RATE }).bytes;
}

/** `usual` sets other sizes to start from. */
export async function benchScale(usual = USUAL): Promise<void> {
  const { character } = await rigAsset(adultOf(usual.triangles));
  const rigged = await saved('rigged.glb', character);
  const trials: Record<string, Trial> = {
    make: async (factor) => {
      const asset = adultOf(factor * usual.triangles);
      const size = `${triangleCount(asset.mesh).toLocaleString('en')} triangles`;
      return { size, ...runRigwright('make', await saved('adult.glb', asset), '-o', scratch('package')) };
    },
    animate: async (factor) => {
      const [seconds, take] = [factor * usual.captureSeconds, scratch('take.bvh')];
      writeFileSync(take, walkOf(character, seconds));
      const size = `${seconds} s at ${CAPTURE_RATE} Hz`;
      return { size, ...runRigwright('animate', rigged, '--motion', take, '-o', scratch('animated.glb')) };
    },
    'move --video': async (factor) => {
      const { filmSeconds, ...run } = await captureWave(character, factor * usual.waves);
      return { size: `${filmSeconds.toFixed(1)} s at 720 × 720`, ...run };
    },
  };
  const rows: Record<string, string | number>[] = [];
  for (const [command, trial] of Object.entries(trials)) {
    let first: Measured | undefined;
    for (const factor of FACTORS) {
      const run = await trial(factor);
      first ??= run;
      const { size, seconds, cpuSeconds, megabytes } = run;
      rows.push({
        command,
        size,
        seconds,
        'CPU seconds': cpuSeconds,
        megabytes,
        'times the CPU': cpuSeconds / first.cpuSeconds,
        'times the memory': megabytes / first.megabytes,
      });
    }
  }
  printTable('Whole processes, at the usual size and at ten times that', rows);
}

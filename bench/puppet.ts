// The live puppet's own work for one frame, from landmarks to a pose, on a dressed adult with fingers.
import { Follower } from '../src/capture/live/follower.js';
import { mirrored } from '../src/capture/live/person.js';
import { Puppet } from '../src/capture/live/puppet.js';
import { median, quantile, range } from '../src/math/scalar.js';
import { bySide, type Side, sideSign } from '../src/model/body.js';
import type { ArmPosture } from '../src/model/poser.js';
import { turnOf } from '../src/motion/frame.js';
import { rigAsset } from '../src/pipeline/rig.js';
import type { Observation } from '../src/vision/tracker.js';
import { FRAME, facePoints, handPoints, observe, raised, squatting } from '../test/capture/live/actor.js';
import { adultOf } from './bodies.js';
import { printTable } from './report.js';

const FRAMES = 900;

/** Folded across the belly, which gives the contact solve work to do. */
const folded = (side: Side): ArmPosture => ({ direction: [0, -1, 0], pole: [sideSign(side), 0, -0.2], bend: 1.6 });

function framesOf(armOf: (side: Side) => ArmPosture): Observation[] {
  return range(FRAMES).map((frame) => {
    const swing = Math.sin(frame * FRAME) ** 2;
    const bends = [60 * swing, 40, 20, 0];
    return {
      ...observe({ ...squatting(0.3 * swing), arms: bySide(armOf) }),
      face: facePoints({ lips: 3 * swing }),
      hands: bySide((side) => ({ points: [], world: handPoints(side, turnOf(30 * swing, 0, 0), bends), presence: 1 })),
    };
  });
}

export async function benchPuppet(): Promise<void> {
  const { character } = await rigAsset(adultOf(60_000));
  const rows = Object.entries({ raised, 'pressed into the trunk': folded }).map(([arms, armOf]) => {
    const [follower, puppet, frames] = [new Follower(), new Puppet(character), framesOf(armOf)];
    const lap = (): number[] =>
      frames.map((seen) => {
        const start = performance.now();
        puppet.next(mirrored(follower.next(seen, FRAME)), FRAME);
        return performance.now() - start;
      });
    lap();
    const times = lap();
    return { arms, 'median, ms': median(times), '95th percentile, ms': quantile(times, 0.95) };
  });
  const bones = character.rig.skeleton.names.length;
  printTable(`Solving a frame of the live puppet, with face and fingers, on ${bones} bones`, rows);
}

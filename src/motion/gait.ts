import { sampleWave } from '../math/curve.js';
import type { Quat } from '../math/quat.js';
import * as quat from '../math/quat.js';
import { DEGREE, lerp, minBy, range, smoothstep } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../model/body.js';
import { NO_BONE } from '../model/skeleton.js';
import { type Cycle, curveAt, keysSinceTouchDown, timeCycle } from './cycle.js';
import type { Figure } from './figure.js';
import { armOf, type Frame, type FrameLeg, legOf, mapArm, turnOf } from './frame.js';
import type { Gait, TrunkWaves } from './gaits.js';
import { fitHips, plantStances } from './stance.js';
import { swingLeg } from './swing.js';
import type { Take } from './take.js';

/** A person's, in leg lengths. The pelvis turns less on wider hips. */
const USUAL_HALF_HIPS = 0.12;
/** The shares of the gait's heel rise that are tried: the same pitch lifts the ankle further on a longer foot. */
const HEEL_SCALES = [1, 0.8, 0.6, 0.45];
/** The shoe's shape depends on the leg's pose, and that on where the shoe is planted, so both are solved in turn. */
const PLANTING_PASSES = 2;
/** The knee error, in radians, that it is worth to keep the whole of the heel's rise. */
const HEEL_WORTH = 10 * DEGREE;
/** Degrees that a waddling trunk leans for each leg length of extra sway. */
const WADDLE_LEAN = 100;

interface Draft {
  figure: Figure;
  gait: Gait;
  cycle: Cycle;
  /** Metres from the midline to each ankle. */
  width: number;
  /** The part of that which only makes room for steps to the side. */
  parting: number;
  heelScale: number;
}

function trunkTurn({ leanShare }: Figure, { yaw, pitch, roll }: TrunkWaves, phase: number, scale = 1): Quat {
  return turnOf(
    scale * sampleWave(yaw, phase),
    leanShare * sampleWave(pitch, 2 * phase),
    scale * sampleWave(roll, phase),
  );
}

/** A leg with its foot turned as the gait has it `key` keys after touch-down, and its ankle still under the hips. */
function draftLeg({ figure, gait, cycle, width, heelScale }: Draft, side: Side, key: number): FrameLeg {
  const { hips, legs } = figure.poser;
  // A long shoe that dangled as a person's does would force the knee up to the chest to clear the floor, so in the
  // air, and until it has landed, it is held flatter, with its toes up.
  const likeness = figure.footLikeness;
  const airborne = Math.max(
    smoothstep(cycle.liftOff, (cycle.liftOff + cycle.keys) / 2, key),
    smoothstep(cycle.liftOff / 2, 0, key),
  );
  const wanted = curveAt(cycle, gait.footPitch, key);
  const pitch = wanted * (wanted > 0 ? lerp(heelScale, Math.min(heelScale, likeness), airborne) : Math.sqrt(likeness));
  const toeShare = legs[side].limb.toe === NO_BONE ? 0 : lerp(1, curveAt(cycle, gait.toeBend, key), likeness);
  const ankle: Vec3 = [hips[0] + sideSign(side) * width, figure.restAnkle(side)[1], hips[2]];
  return { ...legOf(side, ankle, gait.toeOut, pitch, toeShare * Math.max(0, pitch)), planted: key <= cycle.liftOff };
}

/** Everything that follows from the gait alone. The height of the hips and the paths of the ankles come later. */
function draftFrames(draft: Draft): Frame[] {
  const { figure, gait, cycle, width } = draft;
  const pelvisScale = Math.sqrt(Math.min(1, (USUAL_HALF_HIPS * figure.legLength) / figure.halfHips));
  // Feet that are further apart than a person's make a body waddle to get its weight over each.
  const waddle = Math.sqrt(Math.max(1, (width - draft.parting) / (USUAL_HALF_HIPS * figure.legLength))) - 1;
  return range(cycle.keys).map((key) => {
    const phase = key / cycle.keys;
    const sway = sampleWave(gait.sway, phase);
    const leaning = (share: number): Quat => turnOf(0, 0, -share * WADDLE_LEAN * waddle * sway);
    const chest = quat.multiply(leaning(1), trunkTurn(figure, gait.chest, phase));
    const ownKey = (side: Side): number => keysSinceTouchDown(cycle, side, key);
    return {
      hips: vec3.addScaled(figure.poser.hips, vec3.X, (1 + waddle) * sway * figure.legLength),
      pelvis: trunkTurn(figure, gait.pelvis, phase, pelvisScale),
      chest,
      head: quat.multiply(leaning(0.5), trunkTurn(figure, gait.head, phase)),
      arms: bySide((side) =>
        armOf(
          side,
          chest,
          mapArm((name) => sampleWave(gait.arms[name], ownKey(side) / cycle.keys)),
        ),
      ),
      legs: bySide((side) => draftLeg(draft, side, ownKey(side))),
    };
  });
}

/** One stride of a gait, in place, fitted to a figure's legs and planted on its shoes. */
export function gaitTake(figure: Figure, gait: Gait): Take {
  const cycle = timeCycle(figure, gait);
  // Stepping sideways, the feet part and close by a stride, and must not meet.
  const parting = (Math.abs(gait.direction[0]) * cycle.speed * cycle.duration) / 4;
  const width = Math.max(gait.stanceWidth * figure.legLength, figure.narrowestStance(gait.toeOut)) + parting;
  const settle = (frames: Frame[]): number => {
    plantStances(figure, gait, cycle, frames);
    return fitHips(figure, gait, cycle, frames);
  };
  const trials = HEEL_SCALES.map((heelScale) => {
    const frames = draftFrames({ figure, gait, cycle, width, parting, heelScale });
    return { frames, cost: settle(frames) + HEEL_WORTH * (1 - heelScale) };
  });
  const { frames } = minBy(trials, ({ cost }) => cost) ?? trials[0];
  for (let pass = 0; pass < PLANTING_PASSES; pass++) settle(frames);
  plantStances(figure, gait, cycle, frames);
  for (const side of SIDES) swingLeg(figure, gait, cycle, frames, side);
  return { frames, duration: cycle.duration, loop: true, travel: { speed: cycle.speed, direction: gait.direction } };
}

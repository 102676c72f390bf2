import { sampleCurve, sampleWave } from '../math/curve.js';
import type { Quat } from '../math/quat.js';
import { lerp, minBy, range, smoothstep } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { SIDES, type Side, sideSign } from '../model/body.js';
import { bySide } from '../model/poser.js';
import { NO_BONE } from '../model/skeleton.js';
import type { Take } from './bake.js';
import { type Cycle, curveTime, keysSinceTouchDown, timeCycle } from './cycle.js';
import type { Figure } from './figure.js';
import { type ArmAngles, armOf, type Frame, type FrameLeg, legOf, turnOf } from './frame.js';
import type { Gait, TrunkWaves } from './gaits.js';
import { fitHips, plantStances } from './stance.js';
import { swingLeg } from './swing.js';

/** A person's measures in leg lengths. A gait's angles are scaled down for longer feet and wider hips. */
const USUAL_TOE_REACH = 0.26;
const USUAL_HALF_HIPS = 0.12;
/** The shares of the gait's heel rise that are tried: the same pitch lifts the ankle further on a longer foot. */
const HEEL_SCALES = [1, 0.8, 0.6, 0.45];
/** The shoe's shape depends on the leg's pose, and that on where the shoe is planted, so both are solved in turn. */
const PLANTING_PASSES = 2;

function trunkTurn({ yaw, pitch, roll }: TrunkWaves, phase: number, scale = 1): Quat {
  return turnOf(scale * sampleWave(yaw, phase), sampleWave(pitch, 2 * phase), scale * sampleWave(roll, phase));
}

function armAngles({ arms }: Gait, phase: number): ArmAngles {
  const at = (name: keyof ArmAngles): number => sampleWave(arms[name], phase);
  return {
    swing: at('swing'),
    spread: at('spread'),
    twist: at('twist'),
    elbow: at('elbow'),
    roll: at('roll'),
    wrist: at('wrist'),
    shrug: at('shrug'),
    curl: at('curl'),
  };
}

/** A leg with its foot turned as the gait has it at `time`, and its ankle still under the hips. */
function draftLeg(figure: Figure, gait: Gait, side: Side, time: number, width: number, heelScale: number): FrameLeg {
  const { hips, legs } = figure.poser;
  // A long shoe that dangled as a person's does would force the knee up to the chest to clear the floor.
  const airScale = Math.min(heelScale, (USUAL_TOE_REACH * figure.legLength) / figure.toeReach);
  const wanted = sampleCurve(gait.footPitch, time);
  const pitch = wanted > 0 ? wanted * lerp(heelScale, airScale, smoothstep(1, 1.5, time)) : wanted;
  const toe = legs[side].limb.toe === NO_BONE ? 0 : Math.max(0, pitch) * sampleCurve(gait.toeBend, time);
  return legOf(side, [hips[0] + sideSign(side) * width, figure.restAnkle(side)[1], hips[2]], gait.toeOut, pitch, toe);
}

/** Everything that follows from the gait alone. The height of the hips and the paths of the ankles come later. */
function draftFrames(figure: Figure, gait: Gait, cycle: Cycle, width: number, heelScale: number): Frame[] {
  const pelvisScale = Math.sqrt(Math.min(1, (USUAL_HALF_HIPS * figure.legLength) / figure.halfHips));
  return range(cycle.keys).map((key) => {
    const phase = key / cycle.keys;
    const chest = trunkTurn(gait.chest, phase);
    const ownKey = (side: Side): number => keysSinceTouchDown(cycle, side, key);
    return {
      hips: vec3.addScaled(figure.poser.hips, vec3.X, sampleWave(gait.sway, phase) * figure.legLength),
      pelvis: trunkTurn(gait.pelvis, phase, pelvisScale),
      chest,
      head: trunkTurn(gait.head, phase),
      arms: bySide((side) => armOf(side, chest, armAngles(gait, ownKey(side) / cycle.keys))),
      legs: bySide((side) => draftLeg(figure, gait, side, curveTime(cycle, ownKey(side)), width, heelScale)),
    };
  });
}

/** One stride of a gait, in place, fitted to a figure's legs and planted on its shoes. */
export function gaitTake(figure: Figure, gait: Gait): Take {
  const cycle = timeCycle(figure, gait);
  const width = Math.max(gait.stanceWidth * figure.legLength, figure.narrowestStance(gait.toeOut));
  const settle = (frames: Frame[]): number => {
    plantStances(figure, gait, cycle, frames);
    return fitHips(figure, gait, cycle, frames);
  };
  const drafts = HEEL_SCALES.map((heelScale) => draftFrames(figure, gait, cycle, width, heelScale));
  const frames = minBy(drafts, settle) as Frame[];
  for (let pass = 0; pass < PLANTING_PASSES; pass++) settle(frames);
  plantStances(figure, gait, cycle, frames);
  for (const side of SIDES) swingLeg(figure, gait, cycle, frames, side);
  return { frames, duration: cycle.duration, travel: { speed: cycle.speed, direction: gait.direction } };
}

// Jumping, falling and landing. Angles are in degrees and lengths in leg lengths.
import { fadeOut, type Knot, sampleCurve, sampleWave } from '../math/curve.js';
import { GRAVITY, lerp, smoothstep } from '../math/scalar.js';
import { bySide, type Side, sideSign } from '../model/body.js';
import type { Action, FootSketch, Sketch, Stage } from './action.js';
import { type ArmAngles, mapArm } from './frame.js';
import { HANGING_ARM, UPRIGHT } from './standing.js';

/** How far the hips sink before a jump and after a fall, and how far they fly above their take-off. */
const DIP = { jump: 0.25, land: 0.34 };
const FLIGHT_HEIGHT = 0.36;
/** How far the arms swing up. */
const OVERHEAD = 115;
/** The heel's pitch as the toes leave the floor and as they meet it. */
const TIPTOE = { leaving: 46, meeting: 28 };
/** A person's seconds: to sink before the push, and to stand again after a landing. */
const SINKING_SECONDS = 0.45;
const RISING_SECONDS = 0.62;
/** A falling body's feet hang this far above the floor. */
const FALL_HEIGHT = 0.14;
/** A landing starts this many of a person's seconds before the feet touch. */
const LAST_DROP_SECONDS = 0.12;

const FALLING_ARM: ArmAngles = {
  swing: 14,
  spread: 52,
  twist: -8,
  elbow: 42,
  roll: 45,
  wrist: 10,
  shrug: 4,
  curl: 0.15,
};

/** A curve that holds still at both ends, through values at given times. */
function track(times: readonly number[], values: readonly number[]): (time: number) => number {
  const knots = times.map((time, at): Knot => [time, values[at]]);
  const held: Knot[] = [[times[0] - 1, values[0]], ...knots, [times[times.length - 1] + 1, values[values.length - 1]]];
  return (time) => sampleCurve(held, time);
}

/** The hips' height while they pass, at an even rate of braking, from `height` at `speed` to rest at `bottom`. */
function braking(height: number, speed: number, bottom: number): { seconds: number; at: (time: number) => number } {
  const seconds = (2 * (height - bottom)) / speed;
  return { seconds, at: (time) => bottom + fadeOut(height - bottom, -speed, seconds, time) };
}

/** The trunk of a body whose hips have sunk by `sunk`: it leans to keep its weight over the feet, and the head lags. */
function squatting(height: number, sunk: number, lagging: number): Omit<Sketch, 'arms' | 'feet'> {
  return {
    hips: [0, height, -0.42 * sunk],
    pelvis: [0, 85 * sunk, 0],
    chest: [0, UPRIGHT + 70 * sunk + 55 * lagging, 0],
    head: [0, UPRIGHT + 45 * lagging, 0],
  };
}

/** A standing jump: a dip with the arms back, a push through the toes, a true parabola, and a soft landing. */
export function jump(stage: Stage, depth: number): Action {
  const { figure, pace, style } = stage;
  const gravity = GRAVITY / figure.legLength;
  const [leaving, meeting] = [stage.riseAt(TIPTOE.leaving), stage.riseAt(TIPTOE.meeting) - 0.02];
  const apex = leaving + FLIGHT_HEIGHT * style.lift ** 2 * stage.leap;
  const [rising, falling] = [leaving, meeting].map((height) => Math.sqrt((2 * (apex - height)) / gravity));
  const dip = DIP.jump * depth;
  const [push, absorb] = [braking(leaving, gravity * rising, -dip), braking(meeting, gravity * falling, -0.9 * dip)];
  const bottom = SINKING_SECONDS * pace;
  const takeOff = bottom + push.seconds;
  const [top, landing] = [takeOff + rising, takeOff + rising + falling];
  const settled = landing + absorb.seconds;
  const duration = settled + RISING_SECONDS * pace;

  const heightAt = (time: number): number => {
    if (time < bottom) return -dip * smoothstep(0, bottom, time);
    if (time < takeOff) return push.at(takeOff - time);
    if (time < landing) return apex - (gravity * (time - top) ** 2) / 2;
    return time < settled ? absorb.at(time - landing) : -0.9 * dip * smoothstep(duration, settled, time);
  };
  const beats = [0, bottom, takeOff, top, landing, settled, duration];
  const sunk = track(beats, [0, dip, 0, 0.02, 0.05, 0.9 * dip, 0]);
  const overhead = OVERHEAD * Math.min(1, style.armSwing) * Math.sqrt(figure.leanShare);
  const arm = {
    swing: track(
      [0, 0.9 * bottom, takeOff, lerp(takeOff, top, 0.6), landing, settled + 0.1 * pace, duration],
      [-3, -42, 0.75 * overhead, overhead, 32, 46, -3],
    ),
    spread: track(beats, [5, 10, 14, 24, 26, 14, 5]),
    elbow: track(beats, [17, 20, 52, 48, 40, 52, 17]),
    wrist: track(beats, [5, -8, 16, -8, -8, 16, 5]),
  };
  const pitch = track(
    [lerp(bottom, takeOff, 0.5), takeOff, lerp(takeOff, top, 0.4), landing, lerp(landing, settled, 0.55)],
    [0, TIPTOE.leaving, TIPTOE.leaving + 10, TIPTOE.meeting, 0],
  );
  const footAt = (side: Side, time: number): FootSketch => {
    if (time <= takeOff || time >= landing) return { pitch: pitch(time) };
    const progress = (time - takeOff) / (landing - takeOff);
    const tuck = Math.sin(Math.PI * progress) ** 2;
    const lift = heightAt(time) - lerp(leaving, meeting, progress) + (0.11 + 0.025 * sideSign(side)) * tuck;
    return {
      inAir: true,
      shift: [0, lift, -0.07 * tuck],
      pitch: pitch(time),
      toe: 1 - Math.sqrt(Math.sin(Math.PI * progress)),
    };
  };
  const at = (time: number): Sketch => ({
    ...squatting(heightAt(time), sunk(time), sunk(time - 0.06 * pace * smoothstep(duration, settled, time))),
    arms: bySide(() => ({
      ...HANGING_ARM,
      swing: arm.swing(time),
      spread: arm.spread(time),
      elbow: arm.elbow(time),
      wrist: arm.wrist(time),
    })),
    feet: bySide((side) => footAt(side, time)),
  });
  // The legs straighten so fast that with fewer keys the toes dip between them.
  return { duration, loop: false, keysASecond: 90, at };
}

function fallingAt(phase: number): Sketch {
  const wave = (swing: number, peak: number): number => sampleWave({ swing, peak }, phase);
  return {
    hips: [0, FALL_HEIGHT + wave(0.008, 0.1), 0],
    pelvis: [wave(-3, 0), 7, wave(1.5, 0.2)],
    chest: [wave(3, 0.08), 7 + wave(1.5, 0.3), wave(-2, 0.3)],
    head: [wave(1.5, 0.2), 14 + wave(1.5, 0.42), 0],
    arms: bySide((side) => {
      const sign = sideSign(side);
      return {
        ...FALLING_ARM,
        swing: FALLING_ARM.swing - sign * wave(15, 0.04),
        spread: FALLING_ARM.spread + sign * wave(8, 0.29),
        elbow: FALLING_ARM.elbow - sign * wave(9, 0.16),
        wrist: FALLING_ARM.wrist + sign * wave(9, 0.42),
      };
    }),
    feet: bySide((side) => {
      const sign = sideSign(side);
      const lift = FALL_HEIGHT + 0.13 + sign * (0.04 + wave(0.035, 0.85));
      return {
        inAir: true,
        shift: [0.03 * sign, lift, sign * (0.06 + wave(0.07, 0.05)) - 0.04],
        pitch: 30 - sign * wave(8, 0.2),
        toe: 0,
      };
    }),
  };
}

/** In the air for as long as a game likes, treading and balancing. */
export function fall({ pace }: Stage): Action {
  const duration = 1.2 * pace;
  return { duration, loop: true, keysASecond: 30, at: (time) => fallingAt(time / duration) };
}

function blendAll<Values extends readonly number[]>(from: Values, to: Values, share: number): Values {
  return from.map((value, at) => lerp(value, to[at], share)) as readonly number[] as Values;
}

/** From the first frame of the fall: the legs reach down, take the weight deeply, and stand. */
export function land(stage: Stage, depth: number): Action {
  const { pace } = stage;
  const falling = fallingAt(0);
  const meeting = stage.riseAt(TIPTOE.meeting) - 0.02;
  const [landing, dip] = [LAST_DROP_SECONDS * pace, DIP.land * depth];
  const drop = Math.max(0.02, falling.hips[1] - meeting);
  // In a game the character itself falls and stops, so the hips take over its speed at the touch.
  const absorb = braking(meeting, (2 * (meeting + dip)) / (0.24 * pace), -dip);
  const settled = landing + absorb.seconds;
  const duration = settled + 1.15 * RISING_SECONDS * pace;
  const sunk = track([landing - 0.02, settled, duration], [0.05, dip, 0]);
  const swing = track([landing, settled + 0.08 * pace, duration], [20, 50 * depth, HANGING_ARM.swing]);
  const at = (time: number): Sketch => {
    const [reaching, airy] = [smoothstep(0, landing, time), smoothstep(settled, 0, time)];
    const grounded = time < settled ? absorb.at(time - landing) : -dip * smoothstep(duration, settled, time);
    const height = time < landing ? lerp(falling.hips[1], falling.hips[1] - drop, (time / landing) ** 2) : grounded;
    const trunk = squatting(height, sunk(time), sunk(time - 0.07 * pace * smoothstep(duration, settled, time)));
    const bent = {
      ...HANGING_ARM,
      swing: swing(time),
      spread: 5 + 40 * sunk(time),
      elbow: 17 + 100 * sunk(time - 0.05),
    };
    const pitch = TIPTOE.meeting * smoothstep(lerp(landing, settled, 0.5), landing, time);
    return {
      hips: [0, height, trunk.hips[2] * reaching],
      pelvis: blendAll(trunk.pelvis, falling.pelvis, airy),
      chest: blendAll(trunk.chest, falling.chest, airy),
      head: blendAll(trunk.head, falling.head, airy),
      arms: bySide((side) =>
        mapArm((name) => lerp(bent[name], falling.arms[side][name], smoothstep(settled + 0.1 * pace, 0, time))),
      ),
      feet: bySide((side) => {
        if (time >= landing) return { pitch };
        const { shift: [x, y, z] = [0, 0, 0], pitch: hanging = 0 } = falling.feet[side];
        const aside = smoothstep(0.8 * landing, 0, time);
        // Planting raises these frames by as much as it raises the first one on the floor.
        const lift = (y - meeting) * (1 - (time / landing) ** 1.5);
        return {
          inAir: true,
          shift: [x * aside, lift, z * aside],
          pitch: lerp(hanging, pitch, reaching),
          toe: reaching,
        };
      }),
    };
  };
  return { duration, loop: false, keysASecond: 90, at };
}

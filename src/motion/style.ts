import type { Wave } from '../math/curve.js';
import { InputError } from '../model/errors.js';
import type { Gait } from './gaits.js';

/** A manner of moving. Angles are in degrees, and the rest are multiples of the usual. */
export interface MotionStyle {
  /** Ground speed. */
  pace: number;
  /** Stride length at that speed: shorter strides come quicker. */
  stride: number;
  /** How fast the clips that do not travel are played, flight aside. */
  tempo: number;
  bounce: number;
  sway: number;
  /** How far apart the feet are. */
  width: number;
  /** How high the heels and knees come. */
  lift: number;
  armSwing: number;
  /** Added to the arms' angle from the body. */
  armSpread: number;
  /** Added to the trunk's lean forward. */
  lean: number;
  /** Added to the bend of a knee that bears weight. */
  knee: number;
}

const NEUTRAL: MotionStyle = {
  pace: 1,
  stride: 1,
  tempo: 1,
  bounce: 1,
  sway: 1,
  width: 1,
  lift: 1,
  armSwing: 1,
  armSpread: 0,
  lean: 0,
  knee: 0,
};

// biome-ignore format: a table
export const STYLES = {
  neutral: NEUTRAL,
  relaxed: { ...NEUTRAL, pace: 0.84, tempo: 0.88, sway: 1.3, lift: 0.92, armSwing: 0.85, lean: -3 },
  brisk: { ...NEUTRAL, pace: 1.22, stride: 0.96, tempo: 1.15, sway: 0.8, armSwing: 1.35, lean: 2.5 },
  heavy: { ...NEUTRAL, pace: 0.82, stride: 0.95, tempo: 0.82, bounce: 1.2, sway: 1.6, width: 1.6, lift: 0.85, armSwing: 0.8, armSpread: 8, lean: 4, knee: 7 },
  child: { ...NEUTRAL, pace: 1.05, stride: 0.85, tempo: 1.25, bounce: 1.35, sway: 1.15, width: 1.2, lift: 1.08, armSwing: 1.45, armSpread: 6, lean: -1 },
  elderly: { ...NEUTRAL, pace: 0.6, stride: 0.88, tempo: 0.72, bounce: 0.6, sway: 1.2, width: 1.35, lift: 0.7, armSwing: 0.45, lean: 15, knee: 11 },
} satisfies Record<string, MotionStyle>;

export type StyleName = keyof typeof STYLES;
/** A style by name, or some parameters over one. */
export type StyleOption = StyleName | (Partial<MotionStyle> & { base?: StyleName });

const RANGES: Record<keyof MotionStyle, [number, number]> = {
  pace: [0.4, 1.4],
  stride: [0.6, 1.15],
  tempo: [0.5, 2],
  bounce: [0, 2],
  sway: [0, 2.5],
  width: [0.5, 2.5],
  lift: [0.5, 1.2],
  armSwing: [0, 1.6],
  armSpread: [0, 30],
  lean: [-10, 30],
  knee: [0, 25],
};

export function resolveStyle(option: StyleOption = 'neutral'): MotionStyle {
  const { base = 'neutral', ...changes } = typeof option === 'string' ? { base: option } : option;
  if (!Object.hasOwn(STYLES, base))
    throw new InputError(`there is no style named "${base}"; choose from ${Object.keys(STYLES).join(', ')}`);
  for (const [name, value] of Object.entries(changes)) {
    if (!Object.hasOwn(RANGES, name))
      throw new InputError(`a style has no parameter "${name}"; choose from ${Object.keys(RANGES).join(', ')}`);
    const [least, most] = RANGES[name as keyof MotionStyle];
    if (!(value >= least && value <= most)) throw new InputError(`a style's ${name} must be from ${least} to ${most}`);
  }
  return { ...STYLES[base], ...changes };
}

/** Reads a style as it is typed: `heavy`, `heavy,pace=1.1` or `lean=8,armSwing=0.5`. */
export function parseStyle(text: string): MotionStyle {
  const entries = text.split(',').map((term) => {
    const [name, value] = term.split('=').map((word) => word.trim());
    return value === undefined ? ['base', name.toLowerCase()] : [name, value ? Number(value) : Number.NaN];
  });
  return resolveStyle(Object.fromEntries(entries));
}

/** The share of a stoop that the pelvis takes, and the head. */
export const STOOP_SHARES = { pelvis: 0.25, head: 0.35 };

function changed({ mean = 0, swing, peak }: Wave, scale: number, shift = 0): Wave {
  return { mean: mean + shift, swing: swing * scale, peak };
}

export function styleGait(gait: Gait, style: MotionStyle): Gait {
  const { pelvis, chest, head, arms } = gait;
  const bearing = Math.max(...gait.knee.filter(([time]) => time < 0.8).map(([, bend]) => bend));
  return {
    ...gait,
    froude: gait.froude * style.pace ** 2,
    strideScale: gait.strideScale * style.stride,
    stanceWidth: gait.stanceWidth * style.width,
    knee: gait.knee.map(([time, bend]) => [time, style.knee + bend + (style.lift - 1) * Math.max(0, bend - bearing)]),
    footPitch: gait.footPitch.map(([time, pitch]) => [time, pitch * style.lift]),
    bounce: changed(gait.bounce, style.bounce),
    sway: changed(gait.sway, style.sway),
    pelvis: { ...pelvis, pitch: changed(pelvis.pitch, 1, STOOP_SHARES.pelvis * style.lean) },
    chest: {
      yaw: changed(chest.yaw, style.armSwing),
      pitch: changed(chest.pitch, style.bounce, style.lean),
      roll: changed(chest.roll, style.sway),
    },
    head: { ...head, pitch: changed(head.pitch, style.bounce, STOOP_SHARES.head * style.lean) },
    arms: {
      ...arms,
      // Arms hang plumb from a stooping chest.
      swing: changed(arms.swing, style.armSwing, style.lean),
      spread: changed(arms.spread, 1, style.armSpread),
      elbow: changed(arms.elbow, style.armSwing),
    },
  };
}

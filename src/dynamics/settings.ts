// The sizes of a model and of its training.
import * as z from 'zod/mini';
import { readFields } from '../formats/fields.js';

const within = (least: number, most: number) => z.int().check(z.minimum(least), z.maximum(most));
const channels = within(4, 1024).check(z.multipleOf(4, 'give a multiple of 4'));

export const WINDOW_SHAPE = z.strictObject({
  past: within(1, 16),
  spacing: z.number().check(z.minimum(0.001), z.maximum(1)),
});
export const NET_SHAPE = z.strictObject({
  width: channels,
  blocks: within(0, 32),
  radius: within(1, 6),
  dense: z.boolean(),
  shared: z.boolean(),
});
export const TEXTURE_SHAPE = z.strictObject({ side: within(8, 2048), widths: z.array(channels).check(z.minLength(1)) });

const SETTINGS_SHAPE = z.strictObject({
  /** Of the embedded graph. */
  nodes: within(4, 10_000),
  window: WINDOW_SHAPE,
  coarse: NET_SHAPE,
  fine: NET_SHAPE,
  texture: TEXTURE_SHAPE,
  /** Cameras that each step of the geometry looks through. */
  cameras: within(1, 1000),
  /** Each step learns from one frame. */
  steps: z.strictObject({ coarse: within(1, 1e9), fine: within(1, 1e9), texture: within(1, 1e9) }),
});

export type DynamicsSettings = z.infer<typeof SETTINGS_SHAPE>;

const PAPER_NET = { width: 16, blocks: 8, radius: 3, dense: false, shared: false };

export const PRESETS = {
  small: {
    nodes: 500,
    window: { past: 3, spacing: 0.12 },
    coarse: { width: 16, blocks: 1, radius: 2, dense: false, shared: false },
    fine: { width: 8, blocks: 1, radius: 1, dense: true, shared: false },
    texture: { side: 64, widths: [8, 16, 32] },
    cameras: 3,
    steps: { coarse: 5000, fine: 1500, texture: 1500 },
  },
  /** The sizes of Habermann et al. (2021). The numbers of steps are ours. */
  paper: {
    nodes: 500,
    window: { past: 2, spacing: 0.04 },
    coarse: PAPER_NET,
    fine: { ...PAPER_NET, dense: true },
    texture: { side: 1024, widths: [8, 16, 32] },
    cameras: 40,
    steps: { coarse: 300_000, fine: 300_000, texture: 300_000 },
  },
} satisfies Record<string, DynamicsSettings>;

export type Preset = keyof typeof PRESETS;

const isFields = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function overlaid(base: unknown, changes: unknown): unknown {
  if (!isFields(base) || !isFields(changes)) return changes;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, overlaid(base[key], value)])),
  };
}

/** A preset with any of its fields changed, however deep. */
export function settingsOf(preset: Preset, changes: unknown = {}): DynamicsSettings {
  return readFields(SETTINGS_SHAPE, overlaid(PRESETS[preset], changes), (text) => text);
}

// The sizes of a model and of its training.
import * as z from 'zod/mini';
import { readFields } from '../formats/fields.js';
import { NET_SHAPE, TEXTURE_SHAPE, WINDOW_SHAPE, within } from './shapes.js';
import { TEXTURE_SHAPES } from './texture/training.js';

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
  /** Too small to learn much: for trying a capture out in seconds. */
  tiny: {
    nodes: 100,
    window: { past: 2, spacing: 0.2 },
    coarse: { ...PAPER_NET, width: 8, blocks: 1, radius: 1 },
    fine: { ...PAPER_NET, width: 4, blocks: 0, radius: 1 },
    texture: { side: 16, widths: [8, 8] },
    cameras: 2,
    steps: { coarse: 400, fine: 40, texture: 100 },
  },
  small: {
    nodes: 500,
    window: { past: 4, spacing: 0.17 },
    coarse: { width: 16, blocks: 1, radius: 2, dense: false, shared: false },
    fine: { width: 8, blocks: 1, radius: 1, dense: true, shared: false },
    texture: TEXTURE_SHAPES.small,
    cameras: 3,
    steps: { coarse: 7000, fine: 2000, texture: 2000 },
  },
  /** The sizes of Habermann et al. (2021). The numbers of steps are ours. */
  paper: {
    nodes: 500,
    window: { past: 2, spacing: 0.04 },
    coarse: PAPER_NET,
    fine: { ...PAPER_NET, dense: true },
    texture: TEXTURE_SHAPES.paper,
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

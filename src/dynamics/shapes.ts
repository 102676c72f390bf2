// The sizes that a model's networks may have.
import * as z from 'zod/mini';

export const within = (least: number, most: number): z.ZodMiniNumberFormat =>
  z.int().check(z.minimum(least), z.maximum(most));
const channels = (multiple: number): z.ZodMiniNumberFormat =>
  within(multiple, 1024).check(z.multipleOf(multiple, `give a multiple of ${multiple}`));

export const WINDOW_SHAPE = z.strictObject({
  past: within(1, 16),
  spacing: z.number().check(z.minimum(0.001), z.maximum(1)),
});
export const NET_SHAPE = z.strictObject({
  width: channels(4),
  blocks: within(0, 32),
  radius: within(1, 6),
  dense: z.boolean(),
  shared: z.boolean(),
});
export const TEXTURE_SHAPE = z.strictObject({
  side: within(8, 2048),
  widths: z.array(channels(8)).check(z.minLength(1)),
});

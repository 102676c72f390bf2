// A creature's body map in the `extras` of its skin. A humanoid needs none: its roles follow from its skeleton.

import * as z from 'zod/mini';
import { BODY_PLANS, type BodyMap, LIMB_KINDS, RADIAL_KINDS } from '../../model/body.js';
import { NO_BONE, type Skeleton } from '../../model/skeleton.js';
import { AT_ONCE, firstFault } from '../fields.js';
import type { Warn } from '../format.js';

const BODY_VERSION = 1;

/** Bones are stored as indices into `bones`, which lists each one's name and its parent's, so that any order serves. */
export function bodyToExtras(body: BodyMap, { names, parents }: Skeleton): Record<string, unknown> {
  return {
    rigwright: { version: BODY_VERSION, bones: names.map((name, bone) => [name, names[parents[bone]] ?? '']), body },
  };
}

function bodyShape(indices: readonly number[]): z.ZodMiniType<BodyMap> {
  const bone = z.pipe(
    z.int().check(z.minimum(NO_BONE, AT_ONCE), z.lt(indices.length, AT_ONCE)),
    z.transform((stored) => indices[stored] ?? NO_BONE),
  );
  const [bones, none] = [z.array(bone), z.array(z.never())];
  const chain = { girdle: bone, upper: bone, lower: bone, end: bone, toe: bone };
  const limb = z.object({
    kind: z.enum(LIMB_KINDS),
    side: z.enum(['left', 'right']),
    ...chain,
    twists: none,
    digits: none,
    feathers: z.optional(bones),
  });
  return z.object({
    plan: z.enum(BODY_PLANS),
    root: bone,
    pelvis: bone,
    spine: bones,
    neck: bones,
    head: bone,
    limbs: z.array(limb),
    tail: z.optional(bones),
    maw: z.optional(z.object({ jaw: bone, throat: bone, tongue: bone, restGape: z.number() })),
    radialKind: z.optional(z.enum(RADIAL_KINDS)),
  });
}

const STORED = z.object({
  version: z.literal(BODY_VERSION),
  bones: z.array(z.tuple([z.string(), z.string()])),
  body: z.unknown(),
});

/** Undefined for a skin that Rigwright did not write, and with a warning for one that no longer fits its map. */
export function bodyFromExtras(
  extras: Record<string, unknown> | undefined,
  { names, parents }: Skeleton,
  warn: Warn,
): BodyMap | undefined {
  if (!extras?.rigwright) return undefined;
  const { bones, body } = firstFault(STORED, extras.rigwright).data ?? {};
  const indices = bones?.map(([name]) => names.indexOf(name)) ?? [];
  const isWhole = bones?.every(
    ([, parent], at) => indices[at] >= 0 && (!parent || names[parents[indices[at]]] === parent),
  );
  const found = isWhole ? firstFault(bodyShape(indices), body).data : undefined;
  if (!found)
    warn(
      'its note of which bone plays which role was ignored: the skeleton has been changed, or a newer Rigwright wrote it',
    );
  return found;
}

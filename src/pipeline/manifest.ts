import * as z from 'zod/mini';
import { boundsOf } from '../math/bounds.js';
import { DEGREE } from '../math/scalar.js';
import { type BodyMap, chestOf, type Limb } from '../model/body.js';
import type { Character } from '../model/character.js';
import type { Clip, Phases } from '../model/clip.js';
import { triangleCount } from '../model/mesh.js';
import { NO_BONE } from '../model/skeleton.js';

export const MANIFEST_VERSION = 1;

function described<Shape extends z.ZodMiniType>(description: string, shape: Shape): Shape {
  z.globalRegistry.add(shape, { description });
  return shape;
}

const count = (): z.ZodMiniInt => z.int().check(z.minimum(0));
const size = (): z.ZodMiniNumber => z.number().check(z.minimum(0));

const CLIP_SHAPE = z.looseObject({
  name: described('The name of the animation in character.glb.', z.string()),
  duration: described('Seconds.', size()),
  loop: described('Whether the last frame repeats the first.', z.boolean()),
  source: described(
    'Made for this body, fitted to it from a file of motion, or kept from the input file.',
    z.enum(['generated', 'retargeted', 'file']),
  ),
  speed: described(
    'The ground speed, in metres a second, at which planted feet stand still. Absent where it is not known.',
    z.optional(size()),
  ),
  direction: described(
    'The way to carry the character at that speed: a unit vector in model space.',
    z.optional(z.array(z.number()).check(z.length(3))),
  ),
  turn: described(
    'Degrees to the left by which to turn the character, at an even rate over the clip. Absent where it does not turn.',
    z.optional(z.number()),
  ),
  rootMotion: described(
    'True where the root bone itself makes that travel and turn, so that a game must not.',
    z.optional(z.boolean()),
  ),
  contacts: described(
    "For each of `feet`, when it is on the floor: from and to, as shares of the clip. One across a loop's seam is two.",
    z.optional(z.array(z.array(z.array(size()).check(z.length(2))))),
  ),
  takeOff: described('Seconds until the feet leave the floor for a leap.', z.optional(size())),
  landing: described('Seconds until they come down.', z.optional(size())),
});

/** Later releases may add fields under the same version, so readers must allow ones that they do not know. */
export const MANIFEST_SHAPE = z.looseObject({
  version: described('The version of this format.', z.literal(MANIFEST_VERSION)),
  bodyPlan: z.enum([
    'humanoid',
    'biped',
    'quadruped',
    'arthropod',
    'bird',
    'fish',
    'serpent',
    'hopper',
    'radial',
    'prop',
  ]),
  legs: count(),
  wings: count(),
  height: described('Metres from the floor to the highest point at rest.', size()),
  triangles: count(),
  rig: described(
    'Whether the skeleton and weights were made for the mesh, or kept from the input file.',
    z.enum(['generated', 'file']),
  ),
  feet: described('The bone at which each foot starts.', z.array(z.string())),
  bones: described(
    'The name of the bone that plays each role, such as pelvis or leftHand.',
    z.record(z.string(), z.string()),
  ),
  clips: z.array(CLIP_SHAPE),
  warnings: described('What was doubtful about the result.', z.array(z.string())),
});

export type Manifest = z.infer<typeof MANIFEST_SHAPE>;
export type ManifestClip = z.infer<typeof CLIP_SHAPE>;

/** The published JSON Schema of manifest.json. */
export function manifestSchema(): object {
  return { title: 'Rigwright package manifest', ...z.toJSONSchema(MANIFEST_SHAPE) };
}

const LIMB_ROLES = {
  arm: { girdle: 'Shoulder', upper: 'UpperArm', lower: 'LowerArm', end: 'Hand' },
  leg: { upper: 'UpperLeg', lower: 'LowerLeg', end: 'Foot', toe: 'Toes' },
} as const;

function limbRoles(limb: Limb): [string, number][] {
  return Object.entries(LIMB_ROLES[limb.kind]).map(([part, role]) => [limb.side + role, limb[part as 'upper']]);
}

/** The name of the bone that plays each of a body's main roles. */
export function roleNames(body: BodyMap, names: readonly string[]): Record<string, string> {
  const trunk = {
    root: body.root,
    pelvis: body.pelvis,
    chest: chestOf(body),
    neck: body.neck[0] ?? NO_BONE,
    head: body.head,
  };
  const roles = [...Object.entries(trunk), ...body.limbs.flatMap(limbRoles)];
  return Object.fromEntries(roles.filter(([, bone]) => bone !== NO_BONE).map(([role, bone]) => [role, names[bone]]));
}

/** Six significant figures: all that a 32-bit float holds. */
function rounded(value: number): number {
  return Number(value.toPrecision(6)) || 0;
}

function phaseEntries({ contacts, takeOff, landing }: Phases, duration: number): Partial<ManifestClip> {
  return {
    contacts: contacts.map((foot) => foot.map((span) => span.map((time) => rounded(time / (duration || 1))))),
    ...(takeOff !== undefined && { takeOff: rounded(takeOff) }),
    ...(landing !== undefined && { landing: rounded(landing) }),
  };
}

function clipEntry(
  { name, duration, loop, travel, turn, rootMotion, phases }: Clip,
  source: ManifestClip['source'],
): ManifestClip {
  const known =
    travel ??
    (source === 'generated' || (source === 'retargeted' && loop) ? { speed: 0, direction: [0, 0, 1] } : undefined);
  return {
    name,
    duration: rounded(duration),
    loop,
    source,
    ...(known && { speed: rounded(known.speed), direction: known.direction.map(rounded) }),
    ...(turn && { turn: rounded(turn / DEGREE) }),
    ...(rootMotion && { rootMotion }),
    ...(phases && phaseEntries(phases, duration)),
  };
}

export interface ManifestFacts {
  /** The character's clips that were made for it. */
  generated: readonly Clip[];
  retargeted: readonly Clip[];
  keptRig: boolean;
  warnings: string[];
}

export function manifestOf({ mesh, rig, body, clips }: Character, facts: ManifestFacts): Manifest {
  const legs = body.limbs.filter(({ kind }) => kind === 'leg');
  return {
    version: MANIFEST_VERSION,
    bodyPlan: body.plan,
    legs: legs.length,
    wings: 0,
    height: rounded(boundsOf(mesh.positions).max[1]),
    triangles: triangleCount(mesh),
    rig: facts.keptRig ? 'file' : 'generated',
    feet: legs.map(({ end }) => rig.skeleton.names[end]),
    bones: roleNames(body, rig.skeleton.names),
    clips: clips.map((clip) =>
      clipEntry(clip, (['generated', 'retargeted'] as const).find((source) => facts[source].includes(clip)) ?? 'file'),
    ),
    warnings: facts.warnings,
  };
}

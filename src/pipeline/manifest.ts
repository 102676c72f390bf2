import { MANIFEST_VERSION, type Manifest, type ManifestClip } from '../formats/manifest.js';
import { boundsOf } from '../math/bounds.js';
import { DEGREE } from '../math/scalar.js';
import { type BodyMap, chestOf, type Limb, type LimbKind, limbLabel, limbsOf } from '../model/body.js';
import type { Clip, Phases } from '../model/clip.js';
import { triangleCount } from '../model/mesh.js';
import { NO_BONE } from '../model/skeleton.js';
import { joinedWords } from '../model/words.js';
import type { Abilities } from '../motion/creature/repertoire.js';
import type { CollisionCapsule } from '../rig/capsule.js';
import type { Finish } from './finish.js';
import type { FitOptions, Fitted } from './fit.js';
import type { Repair } from './repair.js';

export type { Manifest, ManifestClip };

const LIMB_ROLES: Partial<Record<LimbKind, Record<string, string>>> = {
  arm: { girdle: 'Shoulder', upper: 'UpperArm', lower: 'LowerArm', end: 'Hand' },
  leg: { upper: 'UpperLeg', lower: 'LowerLeg', end: 'Foot', toe: 'Toes' },
};

/** Such as `leftHand`, `rightHindFoot`, `leftFoot3` or `leftWing`. */
function limbRoles(body: BodyMap, limb: Limb): [string, number][] {
  const label = limbLabel(body, limb);
  return Object.entries(LIMB_ROLES[limb.kind] ?? { upper: limb.kind }).map(([part, role]) => {
    const words = joinedWords(label.replace(limb.kind, role));
    return [words[0].toLowerCase() + words.slice(1), limb[part as 'upper']];
  });
}

/** The name of the bone that plays each of a body's main roles. */
export function roleNames(body: BodyMap, names: readonly string[]): Record<string, string> {
  const trunk = {
    root: body.root,
    pelvis: body.pelvis,
    chest: chestOf(body),
    neck: body.neck[0] ?? NO_BONE,
    head: body.head,
    jaw: body.maw?.jaw ?? NO_BONE,
    tail: body.tail?.[0] ?? NO_BONE,
  };
  const roles = [...Object.entries(trunk), ...body.limbs.flatMap((limb) => limbRoles(body, limb))];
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

type ClipFacts = Pick<ManifestClip, 'name' | 'source'>;

function clipEntry(
  { name: take, duration, loop, travel, turn, rootMotion, layer, phases }: Clip,
  { name, source }: ClipFacts,
): ManifestClip {
  const known =
    travel ??
    (source === 'generated' || (source === 'retargeted' && loop) ? { speed: 0, direction: [0, 0, 1] } : undefined);
  return {
    name,
    ...(take !== name && { take }),
    duration: rounded(duration),
    loop,
    source,
    ...(known && { speed: rounded(known.speed), direction: known.direction.map(rounded) }),
    ...(turn && { turn: rounded(turn / DEGREE) }),
    ...(rootMotion && { rootMotion }),
    ...(layer && { layer }),
    ...(phases && phaseEntries(phases, duration)),
  };
}

export interface ManifestFacts extends FitOptions {
  /** For each of the character's clips: its name before any engine's rules, and where it came from. */
  clips: readonly ClipFacts[];
  keptRig: boolean;
  /** Fields that go into the manifest as they are. */
  blocks: Abilities & Finish & { repair?: Repair; lods: Manifest['lods']; capsule: CollisionCapsule };
  /** Why it is a prop, if it is one. */
  reason?: string;
  warnings: string[];
}

/** The fields, at any depth of the blocks, that hold a bone's name or a list of them. */
const BONE_FIELDS = ['bone', 'bones', 'parent', 'jaw', 'leftEye', 'rightEye'];

function storedValue(field: string, value: unknown, rename: Fitted['rename']): unknown {
  if (typeof value === 'number') return rounded(value);
  if (!BONE_FIELDS.includes(field) || value === undefined) return value;
  return Array.isArray(value) ? value.map(rename) : rename(String(value));
}

export function manifestOf({ character, rename }: Fitted, facts: ManifestFacts): Manifest {
  const { mesh, rig, body, clips } = character;
  const legs = limbsOf(body, 'leg');
  return {
    version: MANIFEST_VERSION,
    bodyPlan: body.plan,
    legs: legs.length,
    wings: limbsOf(body, 'wing').length,
    height: rounded(boundsOf(mesh.positions).max[1]),
    triangles: triangleCount(mesh),
    rig: facts.keptRig ? 'file' : 'generated',
    ...(facts.target && { target: facts.target }),
    rest: facts.rest ?? 'modelled',
    feet: legs.map(({ end }) => rig.skeleton.names[end]),
    bones: roleNames(body, rig.skeleton.names),
    clips: clips.map((clip, at) => clipEntry(clip, facts.clips[at])),
    ...JSON.parse(JSON.stringify(facts.blocks, (field, value) => storedValue(field, value, rename))),
    ...(facts.reason && { prop: { reason: facts.reason } }),
    warnings: facts.warnings,
  };
}

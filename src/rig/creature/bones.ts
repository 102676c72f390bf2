// A creature's joints as named bones under one root, with the role of each.
import * as polyline from '../../math/polyline.js';
import { minBy } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type BodyMap, type Limb, type LimbKind, limbLabel, type Maw } from '../../model/body.js';
import { NO_BONE, type Skeleton, skeletonFromBones } from '../../model/skeleton.js';
import { joinedWords } from '../../model/words.js';
import { BoneList } from '../bone-list.js';
import type { CreatureJoints, LimbJoints, MawJoints } from './joints.js';

export interface CreatureSkeleton {
  skeleton: Skeleton;
  body: BodyMap;
  /** For each bone that moves skin, where its flesh ends. */
  ends: Map<number, Vec3>;
}

const ROOT = 0;
const SEGMENT_NAMES: Partial<Record<LimbKind, string[]>> = {
  leg: ['Upper', 'Lower', 'Ankle', 'Foot'],
  arm: ['Upper', 'Lower', 'Hand'],
  wing: ['Upper', 'Lower', 'Hand'],
};
/** A tongue lies between these shares of the way from the corner of the lips to the chin. */
const TONGUE = [0.05, 0.75];

function numbered(name: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => (count > 1 ? `${name}${index + 1}` : name));
}

class CreatureBones extends BoneList {
  readonly ends = new Map<number, Vec3>();
  private readonly starts = new Map<number, Vec3>();

  /** A bone from each point to the next, and a marker named `tip` at the last. */
  run(names: readonly string[], parent: number, points: readonly Vec3[], tip?: string): number[] {
    const way = vec3.direction(points[0], points[points.length - 1]);
    const front = Math.abs(way[1]) > Math.SQRT1_2 ? vec3.Z : vec3.Y;
    const bones = this.chain(tip ? [...names, tip] : names, parent, points, front);
    for (const [at, bone] of bones.entries()) {
      this.starts.set(bone, points[at]);
      this.ends.set(bone, points[at + 1]);
    }
    return bones;
  }

  nearest(bones: readonly number[], point: Vec3): number {
    const gap = (bone: number): number => {
      const line = [this.starts.get(bone) ?? point, this.ends.get(bone) ?? point];
      return vec3.distance(
        point,
        polyline.pointAt(line, Math.min(polyline.arcNearest(line, point), polyline.lengthOf(line) / 2)),
      );
    };
    return minBy(bones, gap) ?? ROOT;
  }
}

function addLimb(list: CreatureBones, name: string, parent: number, joints: LimbJoints): Limb {
  const { kind, side, points, trailing } = joints;
  const [girdle = NO_BONE] = joints.girdle ? list.run([`${name}Shoulder`], parent, [joints.girdle, points[0]]) : [];
  const names = SEGMENT_NAMES[kind]?.map((segment) => name + segment) ?? numbered(`${name}_`, points.length - 1);
  const chain = list.run(names, girdle === NO_BONE ? parent : girdle, points, `${name}End`);
  // The shoulder's own stretch of the trailing edge stays with the trunk.
  const feathers = trailing
    ?.slice(1, -1)
    .flatMap((edge, at) => list.run([`${name}Feather${at + 1}`], chain[at + 1], [points[at + 1], edge]));
  const [upper, lower, end] = [chain[0], chain[1], chain[chain.length - 1]];
  return { kind, side, girdle, upper, lower, end, toe: NO_BONE, twists: [], digits: [], ...(feathers && { feathers }) };
}

function addMaw(list: CreatureBones, head: number, { hinge, corner, chin, throat, restGape }: MawJoints): Maw {
  const [jaw] = list.run(['Jaw'], head, [hinge, chin], 'JawEnd');
  const [tongue] = list.chain(
    ['Tongue'],
    jaw,
    TONGUE.map((share) => vec3.lerp(corner, chin, share)),
    vec3.Y,
  );
  return { jaw, tongue, throat: list.add('Throat', head, vec3.lerp(hinge, throat, 0.5), [0, -1, 0], vec3.Z), restGape };
}

export function buildCreatureSkeleton(joints: CreatureJoints): CreatureSkeleton {
  const { plan, axis, radialKind } = joints;
  const list = new CreatureBones();
  const ahead = [...axis.trunk, ...axis.neck, ...(axis.head ? [axis.head] : [])];
  const names = [
    axis.head ? 'Pelvis' : 'Body',
    ...numbered('Spine', axis.trunk.length - 1),
    ...numbered('Neck', axis.neck.length),
    ...(axis.head ? ['Head'] : []),
  ];
  const column = list.run(names, ROOT, [...ahead, axis.end], axis.head && 'HeadEnd');
  const trunk = column.slice(0, axis.trunk.length);
  const [pelvis, ...spine] = trunk;
  const head = axis.head ? column[column.length - 1] : NO_BONE;
  const neck = column.slice(trunk.length, trunk.length + axis.neck.length);
  const tail = axis.tail.length ? list.run(numbered('Tail', axis.tail.length - 1), pelvis, axis.tail, 'TailEnd') : [];
  const maw = joints.maw && addMaw(list, head, joints.maw);
  const limbs: Limb[] = [];
  for (const limb of joints.limbs) {
    const rims = limbs.filter(({ kind }) => kind === 'fin').flatMap(({ lower, end }) => [lower, end]);
    const carriers =
      plan === 'fish' ? [...trunk, ...tail] : limb.kind === 'tentacle' ? [...trunk.slice(-1), ...rims] : trunk;
    const parent = list.nearest(carriers, limb.girdle ?? limb.points[0]);
    limbs.push(addLimb(list, joinedWords(limbLabel(joints, limb)), parent, limb));
  }
  return {
    skeleton: skeletonFromBones(list.bones),
    body: {
      plan,
      root: ROOT,
      pelvis,
      spine,
      neck,
      head,
      limbs,
      tail,
      ...(maw && { maw }),
      ...(radialKind && { radialKind }),
    },
    ends: list.ends,
  };
}

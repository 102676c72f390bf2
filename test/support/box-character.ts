import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { seededRandom } from '../../src/math/random.js';
import { DEGREE } from '../../src/math/scalar.js';
import type { Vec3 } from '../../src/math/vec3.js';
import * as vec3 from '../../src/math/vec3.js';
import { type Digit, type Limb, SIDES, type Side, sideSign } from '../../src/model/body.js';
import type { Character } from '../../src/model/character.js';
import { createMaterial } from '../../src/model/material.js';
import { NO_BONE, type PlacedBone, skeletonFromBones } from '../../src/model/skeleton.js';
import { emptySkin, offerInfluence } from '../../src/model/skin.js';

/** Lengths are in metres and angles in degrees. The defaults are an adult in a T-pose with a plain rig. */
export const ADULT = {
  leg: 0.84,
  ankle: 0.08,
  halfHips: 0.09,
  legRadius: 0.055,
  heel: 0.06,
  toes: 0.2,
  trunk: 0.52,
  halfTrunk: 0.15,
  halfShoulders: 0.18,
  arm: 0.54,
  armRadius: 0.035,
  head: 0.24,
  /** The arms' angle from hanging straight down. */
  armRise: 90,
  elbowBend: 0,
  kneeBend: 0,
  toeOut: 0,
  /** 0 leaves the palms down or to the thighs; -90 turns them forward. */
  handRoll: 0,
  /** Neck, collarbones, toes, fingers and forearm twist bones. */
  details: true,
  /** Gives every bone axes of its own, and adds a spare bone inside each thigh. */
  scrambled: false,
  feetOnRoot: false,
  /** The scale of the root bone, which leaves the body its size. A negative one mirrors the bones' axes. */
  armatureScale: 1,
};

export type BoxOptions = typeof ADULT;

export const CHIBI: Partial<BoxOptions> = {
  leg: 0.26,
  ankle: 0.1,
  halfHips: 0.11,
  legRadius: 0.07,
  heel: 0.08,
  toes: 0.2,
  trunk: 0.42,
  halfTrunk: 0.22,
  halfShoulders: 0.2,
  arm: 0.36,
  armRadius: 0.05,
  head: 0.7,
};

export const BULKY: Partial<BoxOptions> = {
  leg: 0.66,
  halfHips: 0.17,
  legRadius: 0.13,
  toes: 0.26,
  heel: 0.1,
  trunk: 0.66,
  halfTrunk: 0.33,
  halfShoulders: 0.32,
  arm: 0.7,
  armRadius: 0.07,
};

type Weights = [bone: number, weight: number][];

/** A rectangle of four vertices: its middle and two half-sides. */
interface Ring {
  at: Vec3;
  across: Vec3;
  deep: Vec3;
  weights: Weights;
}

class Builder {
  readonly bones: PlacedBone[] = [];
  readonly vertices: { at: Vec3; normal: Vec3; weights: Weights }[] = [];
  readonly indices: number[] = [];
  private readonly random = seededRandom(7);

  constructor(readonly options: BoxOptions) {}

  bone(name: string, parent: number, at: Vec3): number {
    const { scrambled, armatureScale: scale } = this.options;
    const spin = (): number => this.random() - 0.5;
    const axes = scrambled ? quat.normalize([spin(), spin(), spin(), spin()]) : quat.IDENTITY;
    return this.bones.push({ name, parent, world: mat4.compose(at, axes, [scale, scale, scale]) }) - 1;
  }

  /** A closed tube through rings that advance along `across × deep`. */
  tube(rings: Ring[]): void {
    const first = this.vertices.length;
    for (const { at, across, deep, weights } of rings) {
      for (const corner of [vec3.add(across, deep), vec3.sub(deep, across)].flatMap((v) => [v, vec3.scale(v, -1)]))
        this.vertices.push({ at: vec3.add(at, corner), normal: vec3.normalize(corner), weights });
    }
    const round = [0, 2, 1, 3];
    const quad = (corners: number[]): number => this.indices.push(...[0, 1, 2, 0, 2, 3].map((k) => first + corners[k]));
    quad(round.toReversed());
    quad(round.map((corner) => corner + 4 * (rings.length - 1)));
    for (let ring = 0; ring < 4 * (rings.length - 1); ring += 4) {
      for (const [k, corner] of round.entries()) {
        const next = round[(k + 1) % 4];
        quad([ring + corner, ring + next, ring + 4 + next, ring + 4 + corner]);
      }
    }
  }

  /** A square tube through points, each stretch on its own bone, with the rings at the joints shared. */
  chain(points: Vec3[], bones: number[], radius: number, depth = radius): void {
    const ring = (at: Vec3, stretch: number, weights: Weights): Ring => {
      const along = vec3.direction(points[stretch], points[stretch + 1]);
      const deep = vec3.normalize(vec3.reject(vec3.Z, along));
      return { at, across: vec3.scale(vec3.cross(deep, along), radius), deep: vec3.scale(deep, depth), weights };
    };
    const rings = bones.flatMap((bone, stretch) => [
      ring(points[stretch], stretch, shared(bone, bones[stretch - 1] ?? bone)),
      ...[0.33, 0.67].map((share) =>
        ring(vec3.lerp(points[stretch], points[stretch + 1], share), stretch, [[bone, 1]]),
      ),
    ]);
    this.tube([...rings, ring(points[bones.length], bones.length - 1, [[bones[bones.length - 1], 1]])]);
  }
}

function shared(bone: number, other: number): Weights {
  const halves: Weights = [bone, other].map((each) => [each, 0.5]);
  return bone === other ? [[bone, 1]] : halves;
}

function hipHeight({ leg, ankle, kneeBend }: BoxOptions): number {
  return ankle + leg * Math.cos((kneeBend * DEGREE) / 2);
}

function addLeg(builder: Builder, side: Side, root: number, pelvis: number): Limb {
  const { options } = builder;
  const x = sideSign(side) * options.halfHips;
  const heading = quat.fromAxisAngle(vec3.Y, sideSign(side) * options.toeOut * DEGREE);
  const place = (y: number, ahead: number): Vec3 => vec3.add([x, y, 0], quat.rotate(heading, [0, 0, ahead]));
  const [hip, ankle] = [place(hipHeight(options), 0), place(options.ankle, 0)];
  const knee = place((hip[1] + ankle[1]) / 2, (options.leg / 2) * Math.sin((options.kneeBend * DEGREE) / 2));
  const looseFoot = options.feetOnRoot ? builder.bone(`${side} foot`, root, ankle) : NO_BONE;
  const upper = builder.bone(`${side} thigh`, pelvis, hip);
  const aboveKnee = options.scrambled ? builder.bone(`${side} spare`, upper, vec3.lerp(hip, knee, 0.5)) : upper;
  const lower = builder.bone(`${side} shin`, aboveKnee, knee);
  const end = options.feetOnRoot ? looseFoot : builder.bone(`${side} foot`, lower, ankle);
  const ball = 0.65 * options.toes;
  const toe = options.details ? builder.bone(`${side} toes`, end, place(options.ankle / 4, ball)) : NO_BONE;
  builder.chain([hip, knee, vec3.lerp(ankle, knee, 0.1)], [upper, lower], options.legRadius);

  const tip = options.details ? toe : end;
  const ring = (ahead: number, height: number, weights: Weights): Ring => ({
    at: place(height / 2, ahead),
    across: quat.rotate(heading, [0.9 * options.legRadius, 0, 0]),
    deep: [0, height / 2, 0],
    weights,
  });
  // The heel follows the shin a little, as a real boot's does: a rigid copy of the sole would not plant it.
  const heel: Weights = [
    [end, 0.85],
    [lower, 0.15],
  ];
  builder.tube([
    ring(-options.heel, 1.2 * options.ankle, heel),
    ring(0.3 * options.toes, 1.2 * options.ankle, [[end, 1]]),
    ring(ball, 0.6 * options.ankle, shared(end, tip)),
    ring(options.toes, 0.5 * options.ankle, [[tip, 1]]),
  ]);
  return { kind: 'leg', side, girdle: NO_BONE, upper, lower, end, toe, twists: [], digits: [] };
}

function addArm(builder: Builder, side: Side, chest: number): Limb {
  const { options } = builder;
  const sign = sideSign(side);
  const raised = quat.fromAxisAngle(vec3.Z, sign * options.armRise * DEGREE);
  const bent = quat.multiply(raised, quat.fromAxisAngle(vec3.X, -options.elbowBend * DEGREE));
  const rolled = quat.multiply(bent, quat.fromAxisAngle(vec3.Y, -sign * options.handRoll * DEGREE));
  const shoulder: Vec3 = [sign * options.halfShoulders, hipHeight(options) + 0.92 * options.trunk, 0];
  const elbow = vec3.add(shoulder, quat.rotate(raised, [0, -options.arm / 2, 0]));
  const wrist = vec3.add(elbow, quat.rotate(bent, [0, -options.arm / 2, 0]));
  const inHand = (down: number, ahead: number): Vec3 =>
    vec3.addScaled(wrist, quat.rotate(rolled, [0, -down, ahead]), options.arm);

  const girdle = options.details ? builder.bone(`${side} collar`, chest, [sign * 0.03, shoulder[1], 0]) : NO_BONE;
  const upper = builder.bone(`${side} arm`, options.details ? girdle : chest, shoulder);
  const lower = builder.bone(`${side} forearm`, upper, elbow);
  const end = builder.bone(`${side} hand`, lower, wrist);
  builder.chain([shoulder, elbow, wrist, inHand(0.16, 0)], [upper, lower, end], options.armRadius);
  if (!options.details) return { kind: 'arm', side, girdle, upper, lower, end, toe: NO_BONE, twists: [], digits: [] };

  const twists = [{ bone: builder.bone(`${side} twist`, lower, vec3.lerp(elbow, wrist, 0.5)), share: 0.5 }];
  const digits = (['index', 'pinky'] as const).map((name): Digit => {
    const points = [0.16, 0.23, 0.28, 0.32].map((down) => inHand(down, name === 'index' ? 0.04 : -0.04));
    const bones: number[] = [];
    for (const [at, point] of points.slice(0, 3).entries())
      bones.push(builder.bone(`${side} ${name} ${at}`, bones.at(-1) ?? end, point));
    builder.chain(points, bones, options.armRadius / 4);
    return { name, bones };
  });
  return { kind: 'arm', side, girdle, upper, lower, end, toe: NO_BONE, twists, digits };
}

/** A rigged humanoid of square tubes, in any proportions, rest pose and style of rig. */
export function boxCharacter(changes: Partial<BoxOptions> = {}): Character {
  const options = { ...ADULT, ...changes };
  const builder = new Builder(options);
  const up = (share: number): Vec3 => [0, hipHeight(options) + share * options.trunk, 0];
  const root = builder.bone('root', NO_BONE, vec3.ZERO);
  const pelvis = builder.bone('pelvis', root, up(0.1));
  const waist = builder.bone('waist', pelvis, up(0.35));
  const chest = builder.bone('chest', waist, up(0.65));
  const neck = options.details ? [builder.bone('neck', chest, up(1))] : [];
  const head = builder.bone('head', neck[0] ?? chest, up(1.1));
  builder.chain(
    [up(-0.05), up(0.35), up(0.65), up(1)],
    [pelvis, waist, chest],
    options.halfTrunk,
    0.7 * options.halfTrunk,
  );
  builder.chain([up(1.05), vec3.addScaled(up(1.05), vec3.Y, options.head)], [head], 0.4 * options.head);
  const limbs = SIDES.flatMap((side) => [addArm(builder, side, chest), addLeg(builder, side, root, pelvis)]);

  const { vertices, indices, bones } = builder;
  const skin = emptySkin(vertices.length);
  for (const [vertex, { weights }] of vertices.entries())
    for (const [bone, weight] of weights) offerInfluence(skin, vertex, bone, weight);
  const extent = { firstVertex: 0, vertexCount: vertices.length, firstIndex: 0, indexCount: indices.length };
  return {
    mesh: {
      positions: Float32Array.from(vertices.flatMap(({ at }) => at)),
      normals: Float32Array.from(vertices.flatMap(({ normal }) => normal)),
      indices: Uint32Array.from(indices),
      parts: [{ name: 'body', ...extent, material: 0, uvs: [], colors: [], morphs: [] }],
      materials: [createMaterial()],
      images: [],
    },
    rig: { skeleton: skeletonFromBones(bones), skin, skinJoints: bones.map((_, bone) => bone) },
    body: { plan: 'humanoid', root, pelvis, spine: [waist, chest], neck, head, limbs },
    clips: [],
  };
}

// A figure of rigid blocks on SMPL's 24 joints, on which forward kinematics can be seen with no skinning in the way.
import { range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { assembleMesh, type PartSource } from '../model/assemble.js';
import type { Asset } from '../model/character.js';
import { createMaterial, type Material } from '../model/material.js';
import { emptySkin, offerInfluence } from '../model/skin.js';
import { SMPL_JOINTS, sidedEntry, smplRoles, smplSkeleton } from '../model/smpl-joints.js';
import { toLinear } from './sculpt/look.js';

/** In sRGB. Blue and orange tell the sides apart, also for eyes that confuse red with green. */
const PAINTS = {
  trunk: 0xe9e4d8,
  waist: 0xb4b9c2,
  joint: 0x343a46,
  head: 0xf6cd61,
  left: 0x2f7de1,
  leftPale: 0x86bdf7,
  right: 0xe8622c,
  rightPale: 0xf9aa72,
} as const;
type Paint = keyof typeof PAINTS;

/** From and to, in metres. */
type Span = readonly [number, number];

/** A block as it lies on the left side. `side` and `pale` are that side's two colours. */
type Block = readonly [paint: Paint | 'side' | 'pale', x: Span, y: Span, z: Span];

const about = (middle: number, size: number): Span => [middle - size / 2, middle + size / 2];
const across = (size: number): Span => about(0, size);

const [LEG_X, ARM_Y] = [0.1, 1.41];
const BEVEL_METRES = 0.014;
/** A thin block's bevel takes no more than this share of its thickness. */
const MOST_BEVEL = 0.3;

/** A dark cube that shows where a joint is, and fills the gap that opens when it bends. */
function knuckle([x, y, z]: Vec3, size: number): Block {
  return ['joint', about(x, size), about(y, size), about(z, size)];
}

/** Each joint's place, the size of its knuckle if it has one, and its blocks. */
const BONES: Record<string, { at: Vec3; knuckle?: number; blocks: readonly Block[] }> = {
  pelvis: { at: [0, 0.97, 0], blocks: [['waist', across(0.3), [0.915, 1.045], across(0.19)]] },
  spine1: { at: [0, 1.05, 0], knuckle: 0.12, blocks: [['trunk', across(0.24), [1.06, 1.155], across(0.16)]] },
  spine2: { at: [0, 1.16, 0], knuckle: 0.12, blocks: [['trunk', across(0.27), [1.17, 1.265], across(0.18)]] },
  spine3: { at: [0, 1.27, 0], knuckle: 0.12, blocks: [['trunk', across(0.3), [1.28, 1.46], across(0.2)]] },
  neck: { at: [0, 1.46, 0], blocks: [['joint', across(0.085), [1.44, 1.54], across(0.085)]] },
  head: {
    at: [0, 1.53, 0],
    blocks: [
      ['head', across(0.22), [1.52, 1.75], [-0.1, 0.115]],
      ['joint', about(0.048, 0.032), about(1.66, 0.046), [0.105, 0.121]],
      ['joint', about(-0.048, 0.032), about(1.66, 0.046), [0.105, 0.121]],
      ['head', across(0.028), about(1.622, 0.036), [0.1, 0.14]],
      ['joint', across(0.08), about(1.572, 0.016), [0.105, 0.12]],
    ],
  },
  '*_hip': {
    at: [LEG_X, 0.89, 0],
    knuckle: 0.09,
    blocks: [['side', about(LEG_X, 0.125), [0.53, 0.86], across(0.135)]],
  },
  '*_knee': {
    at: [LEG_X, 0.49, 0],
    knuckle: 0.085,
    blocks: [['pale', about(LEG_X, 0.105), [0.125, 0.455], across(0.11)]],
  },
  '*_ankle': {
    at: [LEG_X, 0.09, 0],
    knuckle: 0.07,
    blocks: [['side', about(LEG_X, 0.11), [0, 0.07], [-0.065, 0.115]]],
  },
  '*_foot': { at: [LEG_X, 0.025, 0.12], blocks: [['pale', about(LEG_X, 0.11), [0, 0.05], [0.12, 0.19]]] },
  '*_collar': { at: [0.06, ARM_Y, 0], blocks: [['pale', [0.07, 0.185], [1.37, 1.475], across(0.115)]] },
  '*_shoulder': {
    at: [0.22, ARM_Y, 0],
    knuckle: 0.08,
    blocks: [['side', [0.25, 0.465], about(ARM_Y, 0.095), across(0.095)]],
  },
  '*_elbow': {
    at: [0.5, ARM_Y, 0],
    knuckle: 0.072,
    blocks: [['pale', [0.53, 0.73], about(ARM_Y, 0.082), across(0.082)]],
  },
  '*_wrist': {
    at: [0.75, ARM_Y, 0],
    knuckle: 0.05,
    blocks: [
      ['side', [0.765, 0.845], about(ARM_Y, 0.042), across(0.09)],
      ['pale', [0.78, 0.815], about(ARM_Y, 0.032), [0.04, 0.085]],
    ],
  },
  '*_hand': { at: [0.848, ARM_Y, 0], blocks: [['pale', [0.85, 0.925], about(ARM_Y, 0.034), across(0.086)]] },
};

/** A flat polygon, counter-clockwise seen from outside. */
interface Facet {
  corners: Vec3[];
  normal: Vec3;
}

const STEPS = [-1, 0, 1];
/** Towards a box's 6 faces, 12 edges and 8 corners. */
const FACET_WAYS = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vec3 => [x, y, z]))).filter((way) =>
  way.some(Boolean),
);
const CORNER_WAYS = FACET_WAYS.filter((way) => way.every(Boolean));

/** A box with its edges cut off. Each corner becomes three points, one on each face that meets there. */
function bevelledBox(middle: Vec3, half: Vec3): Facet[] {
  const bevel = Math.min(BEVEL_METRES, 2 * MOST_BEVEL * Math.min(...half));
  const pointOn = (corner: Vec3, face: number): Vec3 =>
    vec3.read(
      corner.map((sign, axis) => sign * (half[axis] - (axis === face ? 0 : bevel))),
      0,
    );
  return FACET_WAYS.map((way) => {
    const faces = range(3).filter((axis) => way[axis] !== 0);
    const points = CORNER_WAYS.filter((corner) => faces.every((axis) => corner[axis] === way[axis])).flatMap((corner) =>
      faces.map((face) => pointOn(corner, face)),
    );
    const [normal, centre] = [vec3.normalize(way), vec3.average(points)];
    const u = vec3.perpendicular(normal);
    const v = vec3.cross(normal, u);
    const angleOf = (point: Vec3): number =>
      Math.atan2(vec3.dot(vec3.sub(point, centre), v), vec3.dot(vec3.sub(point, centre), u));
    const corners = points.sort((a, b) => angleOf(a) - angleOf(b)).map((point) => vec3.add(middle, point));
    return { corners, normal };
  });
}

interface Piece {
  bone: number;
  paint: Paint;
  facets: Facet[];
}

function piecesOf(name: string, bone: number): Piece[] {
  const { entry, sign } = sidedEntry(BONES, name);
  const side = sign > 0 ? 'left' : 'right';
  const blocks = entry.knuckle ? [...entry.blocks, knuckle(entry.at, entry.knuckle)] : entry.blocks;
  return blocks.map(([paint, ...spans]) => {
    const [x, y, z] = spans.map(([from, to]) => (from + to) / 2);
    const [width, height, depth] = spans.map(([from, to]) => (to - from) / 2);
    return {
      bone,
      paint: paint === 'side' ? side : paint === 'pale' ? `${side}Pale` : paint,
      facets: bevelledBox([sign * x, y, z], [width, height, depth]),
    };
  });
}

function partOf(name: string, material: number, facets: readonly Facet[]): PartSource {
  const indices: number[] = [];
  let first = 0;
  for (const { corners } of facets) {
    for (let corner = 2; corner < corners.length; corner++) indices.push(first, first + corner - 1, first + corner);
    first += corners.length;
  }
  return {
    name,
    material,
    positions: Float32Array.from(facets.flatMap(({ corners }) => corners.flat())),
    normals: Float32Array.from(facets.flatMap(({ corners, normal }) => corners.flatMap(() => normal))),
    indices: Uint32Array.from(indices),
  };
}

function materialOf([name, color]: [string, number]): Material {
  return createMaterial({ name, baseColor: [...toLinear(color), 1], roughness: 0.55 });
}

/**
 * A rigged figure, 1.75 m tall, in a T-pose with no turns at rest. Each block is wholly on one bone. Its left side is
 * blue and its right orange.
 */
export function blockCharacter(): Asset {
  const materials = Object.entries(PAINTS).map(materialOf);
  const pieces = SMPL_JOINTS.flatMap(({ name }, bone) => piecesOf(name, bone));
  const groups = materials.map(({ name }) => pieces.filter(({ paint }) => paint === name));
  const parts = groups.map((group, at) =>
    partOf(
      `${materials[at].name}Blocks`,
      at,
      group.flatMap(({ facets }) => facets),
    ),
  );
  const owners = groups.flat().flatMap(({ bone, facets }) => facets.flatMap(({ corners }) => corners.map(() => bone)));
  const skin = emptySkin(owners.length);
  for (const [vertex, bone] of owners.entries()) offerInfluence(skin, vertex, bone, 1);
  const places = SMPL_JOINTS.map(({ name }): Vec3 => {
    const { entry, sign } = sidedEntry(BONES, name);
    return [sign * entry.at[0], entry.at[1], entry.at[2]];
  });
  return {
    mesh: assembleMesh(parts, materials),
    rig: { skeleton: smplSkeleton(places), skin, skinJoints: range(SMPL_JOINTS.length), boneRoles: smplRoles() },
    clips: [],
  };
}

// A generated, rigged dancer in a wide skirt, for the demo and the tests.
import { buildFigure, type Figure } from '../../generate/body/figure.js';
import { onTrunk, WAIST } from '../../generate/body/frame.js';
import { completeBodyOptions, DEFAULT_BODY } from '../../generate/body/options.js';
import { type Joints, sampleBody } from '../../generate/sample-body.js';
import { drape } from '../../generate/sculpt/drape.js';
import { channelsOf } from '../../generate/sculpt/look.js';
import { sheetSurface } from '../../generate/sculpt/piece.js';
import { lerp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { assembleMesh, type PartSource } from '../../model/assemble.js';
import { bySide, type Side } from '../../model/body.js';
import type { Character } from '../../model/character.js';
import { srgbToLinear } from '../../model/color.js';
import { createMaterial } from '../../model/material.js';
import type { Mesh } from '../../model/mesh.js';
import type { HumanoidJoints } from '../../rig/humanoid/joints.js';
import { weightHumanoid } from '../../rig/humanoid/skin/weights.js';
import { knownAnalysis } from '../../rig/known.js';

export interface DancerOptions {
  /** A coarse one, which is quicker to make. */
  tiny?: boolean;
}

const PALETTE = { skin: 0xd9a07a, hair: 0x3a2318, shirt: 0xf2ead8, trousers: 0x3b3550, leather: 0x8c2f2a };
const COLORS = { panels: [0xc8283c, 0x16808c], band: 0xf2b72e, diamond: 0x27307c, hem: 0xf2ead8 };
const PANELS = 12;
/** From the knee to the ankle. */
const HEM = 0.3;
/** In the figure's unit: how far the hem stands off the legs, and the depth of its folds. */
const [FLARE, FOLD_DEPTH] = [0.15, 0.022];

/** `round` counts panels, and `fall` runs from 0 at the waist to 1 at the hem. */
function patternAt(round: number, fall: number): number {
  const across = Math.abs((round % 1) - 0.5);
  if (fall > 0.93) return COLORS.hem;
  if (fall < 0.07) return COLORS.band;
  if (fall > 0.68) return across / 0.4 + Math.abs(fall - 0.805) / 0.1 < 1 ? COLORS.diamond : COLORS.band;
  if (Math.abs(fall - 0.36 - 0.16 * across) < 0.035) return COLORS.hem;
  return COLORS.panels[Math.floor(round) % 2];
}

/** A point between those of a grid, at shares of its width and its height. */
function within(grid: readonly Vec3[][], across: number, down: number): Vec3 {
  const along = (line: readonly Vec3[], share: number): Vec3 => {
    const place = share * (line.length - 1);
    return vec3.lerp(line[Math.floor(place)], line[Math.ceil(place)], place % 1);
  };
  return along(
    grid.map((row) => along(row, across)),
    down,
  );
}

function skirtOf(figure: Figure, columns: number, rows: number): PartSource {
  const { unit, leg } = figure;
  const [top, hem] = [onTrunk(figure, WAIST)[1], lerp(leg.knee[1], leg.ankle[1], HEM)];
  const taut = drape(figure.trunkAndLegs, { top, hem, arc: 2 * Math.PI, gap: 0.006 * unit, flare: 0 });
  const points = range(rows + 1).map((row) =>
    range(columns + 1).map((column) => {
      const [round, fall] = [(column % columns) / columns, row / rows];
      const [x, y, z] = within(taut, round, fall);
      const fold = FOLD_DEPTH * smoothstep(0.15, 1, fall) * Math.cos(2 * Math.PI * PANELS * round);
      return vec3.addScaled([x, y, z], vec3.normalize([x, 0, z]), unit * (FLARE * fall + fold));
    }),
  );
  const colors = range(rows + 1).flatMap((row) =>
    range(columns).flatMap((column) => [
      ...channelsOf(patternAt((PANELS * (column + 0.5)) / columns, row / rows)).map(srgbToLinear),
      1,
    ]),
  );
  return { name: 'skirt', ...sheetSurface(points), colors: [Float32Array.from(colors)] };
}

function wearing(mesh: Mesh, skirt: PartSource): Mesh {
  const parts = mesh.parts.map(({ name, material, colors, firstVertex, vertexCount, firstIndex, indexCount }) => ({
    name,
    material,
    colors,
    positions: mesh.positions.subarray(3 * firstVertex, 3 * (firstVertex + vertexCount)),
    indices: mesh.indices.subarray(firstIndex, firstIndex + indexCount).map((vertex) => vertex - firstVertex),
  }));
  const cloth = createMaterial({ name: 'skirt', roughness: 0.6, doubleSided: true });
  return assembleMesh([...parts, { ...skirt, material: mesh.materials.length }], [...mesh.materials, cloth]);
}

function humanoidJoints(joints: Joints): HumanoidJoints {
  const named = (side: Side): 'Left' | 'Right' => (side === 'left' ? 'Left' : 'Right');
  return {
    pelvis: joints.Hips,
    spine: [joints.Spine, joints.Spine1, joints.Spine2],
    neck: joints.Neck,
    head: joints.Head,
    crown: joints.HeadTop_End,
    arms: bySide((side) => ({
      shoulder: joints[`${named(side)}Arm`],
      elbow: joints[`${named(side)}ForeArm`],
      wrist: joints[`${named(side)}Hand`],
      fingertip: joints[`${named(side)}HandIndex4`] ?? joints[`${named(side)}Hand`],
    })),
    legs: bySide((side) => ({
      hip: joints[`${named(side)}UpLeg`],
      knee: joints[`${named(side)}Leg`],
      ankle: joints[`${named(side)}Foot`],
      ball: joints[`${named(side)}ToeBase`],
      toeTip: joints[`${named(side)}Toe_End`],
    })),
  };
}

/** She has no clips and no springs. */
export function dancer({ tiny = false }: DancerOptions = {}): Character {
  const options = completeBodyOptions({
    height: 1.68,
    headsTall: 6.5,
    fat: 0.15,
    shoulderWidth: 0.92,
    hipWidth: 1.05,
    stance: 2,
    hands: 'mitten',
    headwear: 'hair',
    extras: [],
    palette: { ...DEFAULT_BODY.palette, ...PALETTE },
    detail: tiny ? 0.4 : 1,
  });
  const sample = sampleBody(options);
  const [columns, rows] = tiny ? [4 * PANELS, 14] : [16 * PANELS, 72];
  const mesh = wearing(sample.mesh, skirtOf(buildFigure(options), columns, rows));
  const analysis = knownAnalysis(mesh, { joints: humanoidJoints(sample.joints), digits: { left: [], right: [] } });
  return { mesh, rig: weightHumanoid(mesh, analysis).rig, body: analysis.body, clips: [] };
}

// What shows through the cuts: the inside of a mouth, with teeth and a tongue, and a cap in each eye.

import { smoothNormals } from '../../geometry/smoothing.js';
import type { SurfaceLook } from '../../geometry/surface-look.js';
import { faceAreas, facesWhere } from '../../geometry/topology.js';
import { solveLeastSquares } from '../../math/least-squares.js';
import { clamp, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { PartSource } from '../../model/assemble.js';
import { createMaterial } from '../../model/material.js';
import type { HeadView } from './head-view.js';
import { across, centreOf, type Eye, type Line, lensAt, lineAt, middleOf, outside, widthOf } from './map.js';
import type { CutMouth } from './openings.js';

export const MOUTH_MATERIAL = createMaterial({ name: 'mouth', roughness: 1, doubleSided: true });
export const EYE_MATERIAL = createMaterial({ name: 'eyes', roughness: 0.25 });

interface Dab {
  point: Vec3;
  /** Linear RGB. */
  color: Vec3;
}

/** Sheets through rows of points. Each faces a viewer who sees its rows run downwards, each to the right. */
function sheetsOf(name: string, sheets: readonly Dab[][][]): PartSource {
  const [dabs, corners] = [[] as Dab[], [] as number[]];
  for (const rows of sheets) {
    const width = rows[0].length;
    for (const at of range((rows.length - 1) * width).filter((each) => (each + 1) % width))
      corners.push(...[0, width, 1, 1, width, width + 1].map((step) => dabs.length + at + step));
    dabs.push(...rows.flat());
  }
  const whole = {
    positions: Float32Array.from(dabs.flatMap(({ point }) => point)),
    indices: Uint32Array.from(corners),
  };
  const areas = faceAreas(whole);
  const surface = { ...whole, indices: facesWhere(whole.indices, (face) => areas[face] > 0) };
  return {
    name,
    ...surface,
    normals: smoothNormals(surface),
    colors: [Float32Array.from(dabs.flatMap(({ color }) => [...color, 1]))],
  };
}

const COLORS = {
  lip: [0.3, 0.07, 0.065],
  throat: [0.05, 0.004, 0.004],
  tooth: [0.72, 0.68, 0.58],
  tongue: [0.33, 0.07, 0.07],
} satisfies Record<string, Vec3>;
/** From a lip to the throat: how far back, how far from the seam's level, and how dark. In the jaw's unit. */
const LINING = [
  [0, 0, 0],
  [0.09, 0.006, 0.2],
  [0.13, 0.2, 0.85],
  [0.5, 0.22, 1],
  [0.75, 0.14, 1],
];
/** Across a tooth from its front at the gum to its back there: how far behind the lips, and how far from the bite. */
const TOOTH = [
  [0.14, 0.17],
  [0.125, 0.08],
  [0.135, 0.004],
  [0.17, 0.004],
  [0.2, 0.17],
];
const TEETH_IN_A_ROW = 8;
/** The upper teeth show below the seam by this, and the lower stand this far behind them. */
const OVERBITE = { down: 0.035, back: 0.05 };

function lining(lip: Line, seam: Line, way: number, unit: number): Dab[][] {
  // A mouth that is drawn on as a piece has several layers at one place. The lining starts from the skin, the last.
  const rim = lip.filter(
    (point) => !lip.some((other) => Math.abs(other[0] - point[0]) < 0.02 * unit && other[2] < point[2] - 0.04 * unit),
  );
  return LINING.map(([back, rise, darkness]) =>
    rim.map((point) => {
      const room = 0.3 + 0.7 * lensAt(seam, point[0]);
      const [x, y, z] = vec3.addScaled(point, [0, way * rise * room, -back], unit);
      return {
        point: [lerp(x, middleOf(seam)[0], back ** 2), y, z],
        color: vec3.lerp(COLORS.lip, COLORS.throat, darkness),
      };
    }),
  );
}

function teeth(seam: Line, way: number, unit: number): Dab[][] {
  const [[middle, level, front], half] = [middleOf(seam), 0.42 * widthOf(seam)];
  const places = range(TEETH_IN_A_ROW).flatMap((tooth) =>
    [0, 0.12, 0.88, 0.999].map((share) => (tooth + share) / TEETH_IN_A_ROW),
  );
  return TOOTH.map(([back, rise]) =>
    places.map((place, at) => {
      const [side, isGap] = [2 * place - 1, at % 4 === 0 || at % 4 === 3];
      const x = middle + side * half;
      const depth =
        Math.min(lineAt(seam, x)[2], front - 0.12 * side ** 2 * unit) -
        unit * (back + 0.1 * side ** 4 + (way < 0 ? OVERBITE.back : 0));
      const point: Vec3 = [x, level + unit * (way * rise - OVERBITE.down), depth - (isGap ? 0.008 * unit : 0)];
      return { point, color: vec3.scale(COLORS.tooth, (isGap ? 0.6 : 1) * (1 - 0.6 * side ** 4)) };
    }),
  );
}

function tongue(seam: Line, unit: number): Dab[][] {
  const [x, y, z] = middleOf(seam);
  return range(7).map((row) =>
    range(9).map((column) => {
      const [along, side] = [1 - row / 6, column / 4 - 1];
      const fullness = Math.sqrt(Math.min(1, 0.05 + 3 * along));
      const height = y + unit * (0.12 * fullness * Math.sqrt(1 - side ** 2) - 0.19);
      const point: Vec3 = [x + 0.3 * side * fullness * widthOf(seam), height, z - unit * (0.27 + 0.5 * along)];
      return { point, color: vec3.lerp(COLORS.tongue, COLORS.throat, along) };
    }),
  );
}

/** `view` is of the head before it was cut. All but the lining's rim is kept behind the skin. */
export function mouthInside(view: HeadView, { upper, lower }: CutMouth, seam: Line, unit: number): PartSource {
  const behindSkin = ({ point: [x, y, z], color }: Dab): Dab => ({
    point: [x, y, Math.min(z, (view.see(x, y)?.point[2] ?? Infinity) - 0.06 * unit)],
    color,
  });
  const [roof, floor] = [lining(upper, seam, 1, unit), lining(lower, seam, -1, unit)];
  const bag = roof.map((row, ring) =>
    [...row, ...floor[ring].toReversed(), row[0]].map((dab) => (ring ? behindSkin(dab) : dab)),
  );
  const throat = { point: vec3.addScaled(middleOf(seam), vec3.Z, -unit), color: COLORS.throat };
  bag.push(bag[0].map(() => throat));
  const others = [teeth(seam, 1, unit), teeth(seam, -1, unit), tongue(seam, unit)].map((rows) =>
    rows.map((row) => row.map(behindSkin)),
  );
  return sheetsOf('inside of mouth', [bag, ...others]);
}

/** In the eye's widths: the ball's radius, the cap's, and how far it stays behind the lids. */
const CAP = { ball: 0.8, reach: 0.68, clearance: 0.02 };
const CAP_STEPS = 25;
/** The picture is taken from this share of the opening, since its rim has the lids' colour. */
const PICTURED = 0.85;

/** A cap of a ball that lies just behind an eye's lids, in the colours that showed between them. */
export function eyeCap(view: HeadView, look: SurfaceLook, eye: Eye, name: string): PartSource {
  const [width, [x, y]] = [widthOf(eye.upper), centreOf(eye)];
  const rim = [...eye.upper, ...eye.lower];
  const [, slope] = solveLeastSquares(
    rim.map((point) => [1, (point[0] - x) / width]),
    rim.map((point) => point[2] / width),
  ).solution;
  const radius = CAP.ball * width;
  const middle = x + 0.6 * radius * Math.sin(Math.atan(slope));
  const bulge = ([px, py]: Vec3): number => Math.sqrt(Math.max(0, radius ** 2 - (px - middle) ** 2 - (py - y) ** 2));
  const steps = range(CAP_STEPS).map((step) => (2 * step) / (CAP_STEPS - 1) - 1);
  const rows = steps.map((down) =>
    steps.map(
      (right): Vec3 => [
        x + CAP.reach * width * right * Math.sqrt(1 - down ** 2 / 2),
        y - 0.6 * CAP.reach * width * down * Math.sqrt(1 - right ** 2 / 2),
        0,
      ],
    ),
  );
  // The lower quartile rules out a hollow that a landmark fell into. What then still shows through is pressed back.
  const depths = rim.map((point) => point[2] - bulge(point)).sort((a, b) => a - b);
  const depth = depths[depths.length >> 2] - CAP.clearance * width;
  const pictured = rows.flat().map(([px, py]): Vec3 => {
    const inX = x + (clamp(across(eye.upper, px) / PICTURED, -1, 1) * (PICTURED * width)) / 2;
    const [top, bottom] = [lineAt(eye.upper, inX)[1], lineAt(eye.lower, inX)[1]];
    const margin = ((1 - PICTURED) * (top - bottom)) / 2;
    return [inX, Math.max(bottom + margin, Math.min(top - margin, py)), 0];
  });
  const colors = view.colorsAt(look, pictured);
  const dabs = rows.map((row, down) =>
    row.map((place, right): Dab => {
      const lid = outside(eye, place) > 0 ? view.see(place[0], place[1])?.point : undefined;
      const z = Math.min(depth + bulge(place), (lid?.[2] ?? Infinity) - CAP.clearance * width);
      return { point: [place[0], place[1], z], color: colors[down * CAP_STEPS + right] };
    }),
  );
  return sheetsOf(name, [dabs]);
}

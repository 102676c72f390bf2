// Builds a mesh again: one solid, its limbs freed, with fewer triangles, new texture coordinates and its look baked.

import { cellSizeFor, gridAround } from '../geometry/grid.js';
import { measureHealth } from '../geometry/health.js';
import { grow } from '../geometry/shapes.js';
import { denoise, smoothNormals } from '../geometry/smoothing.js';
import { type Solidified, solidify } from '../geometry/solidify.js';
import { SurfaceIndex } from '../geometry/surface-index.js';
import { SurfaceLook } from '../geometry/surface-look.js';
import { faceAreas, faceCentres, facesWhere, type Welded, weld } from '../geometry/topology.js';
import { type Unwrapped, unwrap } from '../geometry/unwrap.js';
import { distanceIn } from '../geometry/volume.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import { clamp, range, sum } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { SIDES } from '../model/body.js';
import type { ImageCodecs } from '../model/codecs.js';
import { InputError } from '../model/errors.js';
import type { RgbaImage } from '../model/material.js';
import { type Mesh, pickValues, type Surface, triangleCount } from '../model/mesh.js';
import { counted } from '../model/words.js';
import type { HumanoidAnalysis } from '../rig/humanoid/analyse.js';
import { decimate } from './decimate.js';
import type { Limbs } from './limbs/joins.js';
import { checkLimbs, mendLimbs } from './limbs/mend.js';
import { bake } from './look/bake.js';
import { coatOf, openness, type Source } from './look/coat.js';
import { removeCrackle } from './look/crackle.js';
import { resurface } from './resurface.js';

export interface RemeshOptions {
  triangles: number;
  codecs: ImageCodecs;
  /** The mesh's images, decoded. */
  images: readonly (RgbaImage | undefined)[];
  /** Left out for a creature or a prop, whose limbs stay as they are. */
  person?: HumanoidAnalysis;
  /** The limbs that are one surface with the body. */
  fused: readonly Limbs[];
}

export interface Remeshed {
  mesh: Mesh;
  /** With the digits that the hands now have. */
  person?: HumanoidAnalysis;
  /** What was done, and what could not be. */
  steps: string[];
  warnings: string[];
}

/**
 * For `FULL_COUNT` triangles: cells along the body, the fewest of them, and the most in the grid and on the surface.
 */
const CELLS = { along: 600, least: 420, all: 30e6, surface: 220_000 };
const FULL_COUNT = 60_000;
/** A face under this share of the body's size across is finer than any noise that is meant. */
const NOISE_SCALE = 0.003;
/** Room round the body for new hands, as a share of its size. */
const MARGIN = 0.055;
/** The head's texels are this many times finer. */
const HEAD_DETAIL = 1.7;
const NO_SOLID = 'it encloses no solid to repair; build it with --repair never';

/** The grid grows with the triangles that are asked for, since they can hold no more than it does. */
export function cellFor(surface: Surface, triangles: number): number {
  const bounds = boundsOf(surface.positions);
  const byArea = Math.min(
    Math.sqrt(sum(faceAreas(surface)) / CELLS.surface),
    Math.max(...extentOf(bounds)) / CELLS.least,
  );
  const full = Math.max(cellSizeFor(bounds, CELLS.along, CELLS.all), byArea);
  return full / clamp((triangles / FULL_COUNT) ** 0.25, 0.5, 1.25);
}

/** A mesh with the positions and normals of its welded surface. */
function withShapeOf(mesh: Mesh, welded: Welded): Mesh {
  const spread = (values: Float32Array): Float32Array => pickValues(values, welded.weldedOf);
  return { ...mesh, positions: spread(welded.positions), normals: spread(smoothNormals(welded)) };
}

/** Only the faces on the solid's outside are baked from, so that no skin shows through its shirt. */
function sourceOf(look: SurfaceLook, volume: Solidified): Source {
  const { positions, indices } = look.mesh;
  const [centres, areas] = [faceCentres(look.mesh), faceAreas(look.mesh)];
  // A large face may be hidden at its middle alone.
  const isShown = (face: number): boolean =>
    areas[face] > volume.cell ** 2 || distanceIn(volume, vec3.read(centres, face)) > -volume.cell;
  const shown = range(areas.length).filter(isShown);
  const index = new SurfaceIndex({ positions, indices: facesWhere(indices, isShown) });
  const lift = 0.25 * volume.cell;
  return {
    look,
    reach: 1.5 * volume.cell,
    find(points, normals) {
      const hits = index.nearest(points.map((value, at) => value + lift * normals[at]));
      return { ...hits, faces: hits.faces.map((face) => shown[face]) };
    },
  };
}

/**
 * The source's look, without its noise and crackle if it is dense enough to have them. `welded` is filtered in place.
 */
function cleanLook(
  given: Mesh,
  welded: Welded,
  images: RemeshOptions['images'],
  size: number,
): { look: SurfaceLook; steps: string[] } {
  if (sum(faceAreas(welded)) / triangleCount(welded) > (NOISE_SCALE * size) ** 2 / 2)
    return { look: new SurfaceLook(given, images), steps: [] };
  denoise(welded);
  const look = new SurfaceLook(withShapeOf(given, welded), images);
  return { look, steps: ['filtered the noise', ...(removeCrackle(look, welded) ? ['removed crackle'] : [])] };
}

function unwrapWithHead({ positions, indices }: Surface, neck: number, side: number): Promise<Unwrapped> {
  const isHead = (face: number): boolean => positions[3 * indices[3 * face] + 1] > neck;
  const body = { detail: 1, indices: facesWhere(indices, (face) => !isHead(face)) };
  return unwrap(positions, [body, { detail: HEAD_DETAIL, indices: facesWhere(indices, isHead) }], side);
}

/** For a mesh in model space. */
export async function remesh(
  given: Mesh,
  { triangles, codecs, images, person, fused }: RemeshOptions,
): Promise<Remeshed> {
  const welded = weld(given);
  if (!faceAreas(welded).some((area) => area > 0)) throw new InputError(NO_SOLID);
  const bounds = boundsOf(welded.positions);
  const size = Math.max(...extentOf(bounds));
  const { look, steps } = cleanLook(given, welded, images, size);
  const index = new SurfaceIndex(welded);
  const volume = solidify(
    welded,
    index,
    gridAround(grow(bounds, person ? MARGIN * size : 0), cellFor(welded, triangles)),
  );
  const source = sourceOf(look, volume);
  const limbs = person && mendLimbs(volume, source, person, fused);
  const hands = limbs?.newHands ?? [];
  const dense = resurface(volume, welded, index, {
    isModelled: (point) => hands.some(({ shareOf }) => shareOf(point) === 1),
    keptEmpty: limbs?.keptEmpty,
  });
  if (!dense.pieces) throw new InputError(NO_SOLID);

  const [neck, side] = [person?.joints.neck[1] ?? Infinity, triangles > FULL_COUNT / 3 ? 2048 : 1024];
  const reduced = await decimate(dense.surface, triangles, neck);
  const surface = { ...reduced, normals: smoothNormals(reduced) };
  const own = new SurfaceIndex(surface);
  const { freed, warnings } = limbs ? checkLimbs(surface, own, limbs, fused) : { freed: [], warnings: [] };
  const freedArms = person
    ? SIDES.filter((each) => fused.includes(`${each} arm`)).map((each) => person.joints.arms[each])
    : [];
  const coat = coatOf(surface, source, {
    open: openness(surface, own, size),
    joints: person?.joints,
    freedArms,
    hands,
  });
  steps.push(
    dense.pieces === 1 ? 'made one closed solid' : `made ${counted(dense.pieces, 'closed solid')}, which do not touch`,
    ...freed.map((name) => `cut the ${name} free`),
    ...(limbs?.steps ?? []),
    `rebuilt it with ${counted(triangleCount(surface), 'triangle')}`,
    `baked its look into textures of ${side} × ${side}`,
  );
  const mesh = await bake(surface, await unwrapWithHead(surface, neck, side), { source, coat, side, codecs });
  const { branchingEdges } = measureHealth(surface);
  const pinches = branchingEdges
    ? [`a thin wall is pinched shut at ${counted(branchingEdges, 'edge')}; ask for more --triangles`]
    : [];
  return { mesh, person: limbs?.person, steps, warnings: [...(limbs?.warnings ?? []), ...warnings, ...pinches] };
}

// How fast a winged body beats and flies, from its span, its wings' area and its mass.
import { cellSizeFor, gridAround } from '../../geometry/grid.js';
import { buildSolid, filledCells } from '../../geometry/solid.js';
import { areaVectors } from '../../geometry/topology.js';
import * as polyline from '../../math/polyline.js';
import { clamp, DEGREE, GRAVITY, range, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { limbsOf } from '../../model/body.js';
import type { Surface } from '../../model/mesh.js';
import { timing } from './act.js';
import type { Animal } from './animal.js';

/** Metres, kilograms, seconds and degrees. */
export interface Aerodynamics {
  span: number;
  area: number;
  mass: number;
  /** Beats a second. */
  wingbeat: number;
  stroke: number;
  cruiseSpeed: number;
  glideSpeed: number;
  stallSpeed: number;
}

/** Kilograms in a cubic metre. A body's is a guess: flesh, within an outline that is much of it feathers. */
const DENSITY = { air: 1.225, body: 400 };
const STROUHAL = 0.21;
/** Coefficients of lift. */
const LIFT = { stall: 1.6, glide: 0.8 };
const WINGBEAT = { least: 0.4, most: 15 };
/** Degrees. A large wing's true stroke is so shallow that it does not read as flapping. */
const STROKE = { least: 55, most: 120 };
const CELLS = 96;

function skinOf({ character: { mesh } }: Animal, vertices: readonly number[]): Surface {
  const own = new Set(vertices);
  const faces = range(mesh.indices.length / 3).filter((face) => own.has(mesh.indices[3 * face]));
  return {
    positions: mesh.positions,
    indices: Uint32Array.from(faces.flatMap((face) => vec3.read(mesh.indices, face))),
  };
}

/** A sheet has one face and a modelled wing has two, so the side with the more counts. */
function areaOf(wing: Surface, normal: vec3.Vec3): number {
  const vectors = areaVectors(wing);
  const seen = range(vectors.length / 3).map((face) => vec3.dot(vec3.read(vectors, face), normal));
  return Math.max(...[1, -1].map((side) => sum(seen.map((area) => Math.max(0, side * area)))));
}

export function aerodynamicsOf(animal: Animal): Aerodynamics {
  const wings = limbsOf(animal.body, 'wing');
  const lines = wings.map(({ upper, lower, end }) => animal.lineOf([upper, lower, end]));
  const span =
    2 * Math.max(...lines.map((line) => Math.abs(line[0][0]) + polyline.lengthOf(line.map(([x, y]) => [x, y, 0]))));
  const area = sum(
    wings.map(({ upper }, at) =>
      areaOf(
        skinOf(animal, animal.verticesUnder([upper])),
        vec3.normalize(vec3.cross(vec3.Z, vec3.sub(lines[at][3], lines[at][0]))),
      ),
    ),
  );
  // A modelled wing is centimetres thick, and would outweigh the bird.
  const trunk = skinOf(
    animal,
    animal.verticesUnder(
      [animal.body.pelvis],
      wings.map(({ upper }) => upper),
    ),
  );
  const solid = buildSolid(trunk, gridAround(animal.bounds, cellSizeFor(animal.bounds, CELLS, CELLS ** 3)));
  const mass = DENSITY.body * filledCells(solid).length * solid.cell ** 3;
  // Pennycuick 1990 for the beat, Nudds 2004 for the stroke and Taylor 2003 for the speed.
  const beat = (1.08 * Math.cbrt(mass / DENSITY.air) * Math.sqrt(GRAVITY)) / (span * area ** 0.25);
  const wingbeat = 1 / timing(1 / clamp(beat, WINGBEAT.least, WINGBEAT.most)).duration;
  const stroke = clamp(67 * span ** -0.24, STROKE.least, STROKE.most);
  const speedAt = (lift: number): number => Math.sqrt((2 * mass * GRAVITY) / (DENSITY.air * area * lift));
  const cruiseSpeed = (wingbeat * span * Math.sin((stroke * DEGREE) / 2)) / STROUHAL;
  return {
    span,
    area,
    mass,
    wingbeat,
    stroke,
    cruiseSpeed,
    glideSpeed: speedAt(LIFT.glide),
    stallSpeed: speedAt(LIFT.stall),
  };
}

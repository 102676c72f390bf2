import { clay, type Stroke } from '../../geometry/clay.js';
import { surfaceNets } from '../../geometry/surface-nets.js';
import * as mat4 from '../../math/mat4.js';
import { lerp, smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { assembleMesh, flipWinding, type PartSource } from '../../model/assemble.js';
import { createMaterial } from '../../model/material.js';
import type { Mesh, Surface } from '../../model/mesh.js';
import { FINISHES, type Finish, type Look, type Paint, toLinear } from './look.js';

export type { Look, Paint };

/** One named, coloured shell or sheet of a character. */
export interface Piece extends Omit<PartSource, 'material'> {
  finish: Finish;
}

const MIRROR = mat4.fromColumns([-1, 0, 0], vec3.Y, vec3.Z, vec3.ZERO);

/** Vertex colours. Edges are `spacing` wide or more, since a sharper one would show the triangles. */
function paintVertices(positions: Float32Array, { color, paints = [] }: Look, spacing: number): Float32Array {
  const count = positions.length / 3;
  const colors = new Float32Array(4 * count);
  const base = [...toLinear(color), 1];
  for (let vertex = 0; vertex < count; vertex++) colors.set(base, 4 * vertex);
  for (const { shape, color: coat, softness = 0 } of paints) {
    const [rgb, edge] = [toLinear(coat), Math.max(0.7 * spacing, softness / 2)];
    for (let vertex = 0; vertex < count; vertex++) {
      const depth = shape.distance(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
      const cover = smoothstep(edge, -edge, depth);
      for (let at = 0; at < 3; at++) colors[4 * vertex + at] = lerp(colors[4 * vertex + at], rgb[at], cover);
    }
  }
  return colors;
}

/** A closed shell, surfaced with triangles about `cell` metres across. */
export function shell(name: string, strokes: readonly Stroke[], cell: number, look: Look): Piece {
  const solid = clay(strokes);
  const surface = surfaceNets(solid, solid.bounds, cell);
  return { name, ...surface, colors: [paintVertices(surface.positions, look, cell)], finish: look.finish ?? 'matt' };
}

/**
 * A single-sided sheet through rows of points. It faces a viewer who sees the rows run downwards, each to the right.
 * Rows that end where they began are joined into a tube.
 */
export function sheetSurface(points: readonly vec3.Vec3[][]): Surface {
  const spans = points[0].length - 1;
  const isTube = points.every((row) => vec3.distance(row[0], row[spans]) === 0);
  const rows = isTube ? points.map((row) => row.slice(0, spans)) : points;
  const width = rows[0].length;
  const indices: number[] = [];
  for (let row = 0; row + 1 < rows.length; row++) {
    for (let span = 0; span < spans; span++) {
      const [left, right] = [row * width + span, row * width + ((span + 1) % width)];
      indices.push(left, left + width, right, right, left + width, right + width);
    }
  }
  return { positions: Float32Array.from(rows.flat(2)), indices: Uint32Array.from(indices) };
}

export function sheet(name: string, points: readonly vec3.Vec3[][], look: Look): Piece {
  const surface = sheetSurface(points);
  const colors = [paintVertices(surface.positions, look, vec3.distance(points[0][0], points[1][0]) / 2)];
  return { name, ...surface, colors, finish: look.finish ?? 'cloth' };
}

/** The same faces across the body's middle plane. */
function mirrorImage<Part extends Omit<PartSource, 'material'>>(part: Part): Part {
  return {
    ...part,
    positions: mat4.transformAll(MIRROR, part.positions),
    normals: part.normals && mat4.transformAll(MIRROR, part.normals, 0),
    indices: flipWinding(part.indices),
  };
}

/** A piece for the left side as two: `left-name`, and its mirror image `right-name`. */
export function leftAndRight<Part extends Omit<PartSource, 'material'>>(piece: Part): Part[] {
  return [
    { ...piece, name: `left-${piece.name}` },
    { ...mirrorImage(piece), name: `right-${piece.name}` },
  ];
}

/** A mesh with one part a piece and one material a finish. Materials are white: all colour is in the vertices. */
export function meshFromPieces(pieces: readonly Piece[]): Mesh {
  const finishes = [...new Set(pieces.map((piece) => piece.finish))];
  return assembleMesh(
    pieces
      .filter((piece) => piece.indices.length > 0)
      .map(({ finish, ...piece }) => ({ ...piece, material: finishes.indexOf(finish) })),
    finishes.map((name) => {
      const { roughness, metallic = 0 } = FINISHES[name];
      return createMaterial({ name, roughness, metallic, doubleSided: name === 'cloth' });
    }),
  );
}

// The template's learned cloth on a character's own full mesh. That has other weights and is skinned linearly, so the
// cloth is taken as it is posed, and the mesh's own skinning is undone on it.
import { valuesAt } from '../geometry/surface-index.js';
import { areaVectors } from '../geometry/topology.js';
import * as mat4 from '../math/mat4.js';
import { smoothstep } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { type Mesh, pickValues } from '../model/mesh.js';
import { normalizeAll } from '../model/normals.js';
import { MAX_INFLUENCES, pickWeights, type Skin } from '../model/skin.js';
import type { Template } from './capture.js';
import { type ClothSpots, clothSpots } from './use/cloth-spots.js';

/** The looseness, which is 1 less the rigidity, from which a vertex follows the template wholly. */
const WHOLLY_LOOSE = 0.25;
/** Where bones are blended to less than this share of their volume, undoing their skinning would throw a vertex far. */
const LEAST_VOLUME = 0.2;
/** One more than the cosine between two directions that have no shortest turn between them. */
const NEARLY_OPPOSITE = 1e-4;
/** The last entry of a bone's matrix is always 1, so its determinant is blended there. */
const VOLUME_AT = 15;

/** What to add to each of a transfer's vertices at rest, in the mesh's own space. */
export interface Changes {
  positions: Float32Array;
  normals: Float32Array;
}

export class ClothTransfer {
  /** Those of the mesh that follow the cloth. All others keep their plain skinning. */
  readonly vertices: readonly number[];
  private readonly spots: ClothSpots;
  private readonly skin: Skin;
  private readonly normals: Float32Array;
  /** For each vertex: how much it follows, and how far it lies off the template along that one's normal. */
  private readonly shares: Float32Array;
  private readonly heights: Float32Array;
  /** The template's points at those heights and its normals, at rest and in the mesh's space. */
  private readonly rest: Changes;

  /** `toModel` is a `Binding`'s. The mesh of another character is an `InputError`. */
  constructor(
    template: Template,
    mesh: Pick<Mesh, 'positions' | 'normals' | 'indices'>,
    skin: Skin,
    toModel: mat4.Mat4,
  ) {
    const placed = mat4.transformAll(toModel, mesh.positions);
    const spots = clothSpots(template, { positions: placed, indices: mesh.indices });
    this.spots = spots;
    this.vertices = spots.vertices;
    this.skin = pickWeights(skin, spots.vertices);
    this.normals = pickValues(mesh.normals, spots.vertices);
    this.shares = valuesAt(spots, spots.indices, template.rigidity, 1).map((own) =>
      smoothstep(0, WHOLLY_LOOSE, 1 - own),
    );
    const [points, facings] = [valuesAt(spots, spots.indices, template.positions), this.normalsOn(template.positions)];
    this.heights = Float32Array.from(spots.vertices, (vertex, at) =>
      vec3.dot(vec3.sub(vec3.read(placed, vertex), vec3.read(points, at)), vec3.read(facings, at)),
    );
    const [{ positions, normals }, fromModel] = [this.follow(template.positions), mat4.invert(toModel)];
    this.rest = {
      positions: mat4.transformAll(fromModel, positions),
      normals: normalizeAll(mat4.transformAll(fromModel, normals, 0)),
    };
  }

  /**
   * `posed` are the template's vertices in the room, and `moves` take each of the mesh's bones from its rest to there.
   * With a `stride`, only the changes of every so many vertices mean anything.
   */
  changesFor(posed: Float32Array, moves: readonly mat4.Mat4[], stride = 1): Changes {
    const { rest, shares } = this;
    const changes = this.follow(posed);
    const { positions, normals } = changes;
    const [blend, cofactors] = [new Float64Array(16), new Float64Array(9)];
    const packed = new Float64Array(16 * moves.length);
    moves.forEach((move, bone) => {
      packed.set(move, 16 * bone);
      packed[16 * bone + VOLUME_AT] = mat4.determinant(move);
    });
    for (let vertex = 0, at = 0; vertex < shares.length; vertex += stride, at += 3 * stride) {
      const whole = this.blend(vertex, packed, blend);
      const volume = writeCofactors(blend, cofactors);
      const share = whole && volume ? shares[vertex] * smoothstep(0, LEAST_VOLUME, volume / whole) : 0;
      for (let axis = 0; axis < 3; axis++) positions[at + axis] -= blend[12 + axis];
      applyRows(cofactors, share && 1 / volume, positions, at);
      applyRows(cofactors, Math.sign(volume), normals, at);
      writeSwing(this.normals, rest.normals, normals, at);
      for (let own = at; own < at + 3; own++) {
        positions[own] = share * (positions[own] - rest.positions[own]);
        normals[own] *= share;
      }
    }
    return changes;
  }

  /** Writes a vertex's skinning matrix, and returns the mean of its bones' determinants. */
  private blend(vertex: number, moves: Float64Array, out: Float64Array): number {
    const { joints, weights } = this.skin;
    const slot = MAX_INFLUENCES * vertex;
    const a = joints[slot];
    const b = joints[slot + 1];
    const c = joints[slot + 2];
    const d = joints[slot + 3];
    const ofA = weights[slot];
    const ofB = weights[slot + 1];
    const ofC = weights[slot + 2];
    const ofD = weights[slot + 3];
    for (let at = 0; at < 16; at++)
      out[at] =
        ofA * moves[16 * a + at] + ofB * moves[16 * b + at] + ofC * moves[16 * c + at] + ofD * moves[16 * d + at];
    return out[VOLUME_AT];
  }

  private normalsOn(positions: Float32Array): Float32Array {
    const { indices } = this.spots;
    const [areas, sums] = [areaVectors({ positions, indices }), new Float32Array(positions.length)];
    for (let corner = 0; corner < indices.length; corner++)
      for (let axis = 0; axis < 3; axis++) sums[3 * indices[corner] + axis] += areas[corner - (corner % 3) + axis];
    return normalizeAll(valuesAt(this.spots, indices, normalizeAll(sums)));
  }

  private follow(posed: Float32Array): Changes {
    const [positions, normals] = [valuesAt(this.spots, this.spots.indices, posed), this.normalsOn(posed)];
    const { heights } = this;
    for (let vertex = 0; vertex < heights.length; vertex++)
      for (let at = 3 * vertex; at < 3 * vertex + 3; at++) positions[at] += heights[vertex] * normals[at];
    return { positions, normals };
  }
}

// These run for every vertex in every frame, so unlike those of math/ they make no arrays.

/** Writes the rows of a matrix's inverse times its determinant, without its shift, and returns that determinant. */
function writeCofactors(m: Float64Array, rows: Float64Array): number {
  for (let row = 0; row < 3; row++) {
    const a = 4 * ((row + 1) % 3);
    const b = 4 * ((row + 2) % 3);
    rows[3 * row] = m[a + 1] * m[b + 2] - m[a + 2] * m[b + 1];
    rows[3 * row + 1] = m[a + 2] * m[b] - m[a] * m[b + 2];
    rows[3 * row + 2] = m[a] * m[b + 1] - m[a + 1] * m[b];
  }
  return rows[0] * m[0] + rows[1] * m[1] + rows[2] * m[2];
}

function applyRows(rows: Float64Array, factor: number, vectors: Float32Array, at: number): void {
  const x = vectors[at];
  const y = vectors[at + 1];
  const z = vectors[at + 2];
  for (let row = 0; row < 3; row++)
    vectors[at + row] = factor * (rows[3 * row] * x + rows[3 * row + 1] * y + rows[3 * row + 2] * z);
}

/** Replaces `to` by what `vectors` gains in the shortest turn from the unit `from` towards it, which is two mirrorings. */
function writeSwing(vectors: Float32Array, from: Float32Array, to: Float32Array, at: number): void {
  const length = Math.sqrt(to[at] ** 2 + to[at + 1] ** 2 + to[at + 2] ** 2) || 1;
  let cosine = 0;
  let alongFrom = 0;
  let alongTo = 0;
  for (let own = at; own < at + 3; own++) {
    to[own] /= length;
    cosine += from[own] * to[own];
    alongFrom += vectors[own] * from[own];
    alongTo += vectors[own] * to[own];
  }
  const mirrored = (alongFrom + alongTo) / Math.max(NEARLY_OPPOSITE, 1 + cosine);
  for (let own = at; own < at + 3; own++) to[own] = 2 * alongFrom * to[own] - mirrored * (from[own] + to[own]);
}

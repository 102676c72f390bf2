// A head's separate pieces, and what is seen of it from straight ahead.
import { SurfaceIndex } from '../../geometry/surface-index.js';
import type { SurfaceLook } from '../../geometry/surface-look.js';
import { connectedPieces, facesWhere, type Welded, weld } from '../../geometry/topology.js';
import { type Bounds, boundsOf } from '../../math/bounds.js';
import { membersOf } from '../../math/graph.js';
import { range, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Character } from '../../model/character.js';
import { partsOfVertices } from '../../model/edit.js';
import { NO_FACE } from '../../model/mesh.js';
import { isUnder } from '../../model/skeleton.js';
import { weightsOf } from '../../model/skin.js';

export interface HeadPiece {
  /** Of the mesh. */
  vertices: number[];
  bounds: Bounds;
  /** Those of its part and its material. */
  names: string;
}

/** What a ray from the front meets first. */
export interface Sight {
  point: Vec3;
  face: number;
  shares: Float32Array;
  piece: HeadPiece;
}

export class HeadView {
  readonly welded: Welded;
  /** The vertices that the head carries at all, and its share of each. */
  readonly shares = new Map<number, number>();
  /** Round those that it mostly carries. */
  readonly bounds: Bounds;
  /** Those that have such a vertex. The skin is one, with all the body that is joined to it. */
  readonly pieces: HeadPiece[];
  readonly pieceOf = new Map<number, HeadPiece>();
  private readonly faces: number[];
  private readonly index?: SurfaceIndex;

  constructor(readonly character: Character) {
    const { mesh, rig, body } = character;
    const [isHead, partOf] = [
      rig.skeleton.names.map((_, bone) => isUnder(rig.skeleton, bone, body.head)),
      partsOfVertices(mesh),
    ];
    this.welded = weld(mesh);
    for (let vertex = 0; vertex < partOf.length; vertex++) {
      const share = sum(Array.from(weightsOf(rig.skin, vertex), ([bone, weight]) => (isHead[bone] ? weight : 0)));
      if (share > 0) this.shares.set(vertex, share);
    }
    const isCarried = (vertex: number): boolean => (this.shares.get(vertex) ?? 0) > 0.5;
    const boundsRound = (vertices: number[]): Bounds =>
      boundsOf(vertices.flatMap((vertex) => vec3.read(mesh.positions, vertex)));
    this.bounds = boundsRound([...this.shares.keys()].filter(isCarried));
    const { groupOf, count } = connectedPieces(this.welded);
    this.pieces = membersOf({ groupOf: this.welded.weldedOf.map((own) => groupOf[own]), count })
      .filter((vertices) => vertices.some(isCarried))
      .map((vertices) => {
        const { name, material } = mesh.parts[partOf[vertices[0]]];
        return { vertices, bounds: boundsRound(vertices), names: `${name} ${mesh.materials[material].name}` };
      });
    for (const piece of this.pieces) for (const vertex of piece.vertices) this.pieceOf.set(vertex, piece);
    const isOfHead = (face: number): boolean => range(3).some((corner) => isCarried(mesh.indices[3 * face + corner]));
    this.faces = range(mesh.indices.length / 3).filter(isOfHead);
    if (this.faces.length)
      this.index = new SurfaceIndex({ positions: mesh.positions, indices: facesWhere(mesh.indices, isOfHead) });
  }

  get isEmpty(): boolean {
    return !this.index;
  }

  /** What shows at a place, or what lies there behind the depth `from`. */
  see(x: number, y: number, from = this.bounds.max[2] + 1e-3): Sight | undefined {
    const hit = this.index?.cast(Float32Array.of(x, y, from), Float32Array.of(0, 0, -1));
    if (!hit || hit.faces[0] === NO_FACE) return undefined;
    const face = this.faces[hit.faces[0]];
    const piece = this.pieceOf.get(this.character.mesh.indices[3 * face]);
    return piece && { point: [x, y, from - hit.distances[0]], face, shares: hit.shares, piece };
  }

  /** A point moved along Z onto what shows there. One beside the head stays. */
  onFace(point: Vec3): Vec3 {
    return this.see(point[0], point[1])?.point ?? point;
  }

  /** The unlit colour at each place, in linear RGB. It is black beside the head. */
  colorsAt(look: SurfaceLook, places: readonly Vec3[]): Vec3[] {
    const sights = places.map(([x, y]) => this.see(x, y));
    const faces = Int32Array.from(sights, (sight) => sight?.face ?? 0);
    const colors = look.colorsAt({
      faces,
      shares: Float32Array.from(sights.flatMap((sight) => [...(sight?.shares ?? [0, 0])])),
    });
    return sights.map((sight, at) => (sight ? vec3.read(colors, at) : vec3.ZERO));
  }
}

export function middleOfPiece({ bounds }: HeadPiece): Vec3 {
  return vec3.lerp(bounds.min, bounds.max, 0.5);
}

// A few hundred nodes that each turn and shift the surface round them (Sumner et al. 2007).
import { edgeGraph } from '../../geometry/topology.js';
import { type Graph, GraphBuilder, neighboursOf } from '../../math/graph.js';
import { lerp, range, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Template } from '../capture.js';

export interface EmbeddedGraph {
  /** The template's vertex at which each node sits. */
  vertices: Uint32Array;
  /** Between nodes whose patches touch. A link is as strong as the surface at its ends is rigid. */
  links: Graph;
  /** `NODES_A_VERTEX` for each vertex: the nodes that move it, and their shares. */
  owners: Uint32Array;
  shares: Float32Array;
}

export const NODES_A_VERTEX = 4;
/** Nodes lie this many times as far apart on what is rigid as on loose cloth. */
const RIGID_SPACING = 2.2;

/** Each next node goes where the surface is farthest from all so far. `patches` has the nearest node of each vertex. */
function spreadNodes(
  { positions, rigidity }: Template,
  edges: Graph,
  count: number,
): { vertices: number[]; patches: Uint32Array } {
  const distances = new Float32Array(rigidity.length).fill(Infinity);
  const [vertices, patches]: [number[], Uint32Array] = [[], new Uint32Array(rigidity.length)];
  for (let farthest = 0; distances[farthest] === Infinity || (vertices.length < count && distances[farthest] > 0); ) {
    distances[farthest] = 0;
    const queue = [farthest];
    for (const vertex of queue) {
      patches[vertex] = vertices.length;
      for (const next of neighboursOf(edges, vertex)) {
        const step = vec3.distance(vec3.read(positions, vertex), vec3.read(positions, next));
        const distance = Math.fround(distances[vertex] + step / lerp(1, RIGID_SPACING, rigidity[next]));
        if (distance >= distances[next]) continue;
        distances[next] = distance;
        queue.push(next);
      }
    }
    vertices.push(farthest);
    for (let vertex = 0; vertex < distances.length; vertex++)
      if (distances[vertex] > distances[farthest]) farthest = vertex;
  }
  return { vertices, patches };
}

/** About `count` nodes, and at least one for each separate piece of the surface. */
export function embedGraph(template: Template, count: number): EmbeddedGraph {
  const { positions, rigidity } = template;
  const edges = edgeGraph(template);
  const { vertices, patches } = spreadNodes(template, edges, count);
  const builder = new GraphBuilder(vertices.length);
  patches.forEach((patch, vertex) => {
    for (const other of neighboursOf(edges, vertex)) if (patch < patches[other]) builder.link(patch, patches[other], 1);
  });
  const links = builder.build();
  vertices.forEach((vertex, node) => {
    for (let at = links.starts[node]; at < links.starts[node + 1]; at++)
      links.strengths[at] = (rigidity[vertex] + rigidity[vertices[links.neighbours[at]]]) / 2;
  });

  const [owners, shares] = [
    new Uint32Array(NODES_A_VERTEX * patches.length),
    new Float32Array(NODES_A_VERTEX * patches.length),
  ];
  patches.forEach((patch, vertex) => {
    // Only nodes that are neighbours along the surface, so that a hem does not move the knee beside it.
    const near = [patch, ...neighboursOf(links, patch)]
      .map((node) => ({
        node,
        distance: vec3.distance(vec3.read(positions, vertex), vec3.read(positions, vertices[node])),
      }))
      .sort((a, b) => a.distance - b.distance);
    const kept = near.slice(0, NODES_A_VERTEX);
    const reach = Math.max(near[NODES_A_VERTEX]?.distance ?? 0, 1.1 * kept[kept.length - 1].distance) || 1;
    const weights = kept.map(({ distance }) => (1 - distance / reach) ** 2);
    for (const at of range(kept.length)) {
      owners[NODES_A_VERTEX * vertex + at] = kept[at].node;
      shares[NODES_A_VERTEX * vertex + at] = weights[at] / sum(weights);
    }
  });
  return { vertices: Uint32Array.from(vertices), links, owners, shares };
}

import { expect, it } from 'vitest';
import { diffuse } from '../../src/kernels/diffusion.js';
import { GraphBuilder } from '../../src/math/graph.js';
import { seededRandom } from '../../src/math/random.js';
import { range } from '../../src/math/scalar.js';

it('solves two linked nodes exactly', () => {
  const builder = new GraphBuilder(2);
  builder.link(0, 1, 1);
  // 2a - b = 3 and 2b - a = 0.
  const values = diffuse(builder.build(), Float32Array.of(1, 1), Float32Array.of(3, 0), 1);
  expect([...values]).toEqual([expect.closeTo(2, 4), expect.closeTo(1, 4)]);
});

it('agrees with plain relaxation on a random graph, with channels that do not fill a register', () => {
  const random = seededRandom(7);
  const [nodes, channels] = [60, 6];
  const builder = new GraphBuilder(nodes);
  for (const node of range(nodes)) for (const hop of [1, 7]) builder.link(node, (node + hop) % nodes, 3 * random());
  const graph = builder.build();
  const pull = Float32Array.from(range(nodes), () => 0.1 + random());
  const targets = Float32Array.from(range(nodes * channels), (at) => (at % channels === 2 ? 0 : random()));
  const expected = new Float64Array(targets.length);
  for (const _ of range(500)) {
    for (const at of expected.keys()) {
      const node = Math.floor(at / channels);
      let [total, weights] = [pull[node] * targets[at], pull[node]];
      for (let link = graph.starts[node]; link < graph.starts[node + 1]; link++) {
        total += graph.strengths[link] * expected[graph.neighbours[link] * channels + (at % channels)];
        weights += graph.strengths[link];
      }
      expected[at] = total / weights;
    }
  }
  const found = diffuse(graph, pull, targets, channels);
  expect(Math.max(...found.map((value, at) => Math.abs(value - expected[at])))).toBeLessThan(1e-3);
});

// A plan's layers, and the relighting of the texture, in WGSL. Maps have no border, and hold four channels a vector.
import type { Layer, Plan } from './layers.js';
import { TAPS } from './taps.js';

/** Cells along a side of a workgroup. */
export const GROUP_SIDE = 8;

const ENTRY = `@compute @workgroup_size(${GROUP_SIDE}, ${GROUP_SIDE})
fn main(@builtin(global_invocation_id) id: vec3u)`;

/** Binds the first array to be written, and the rest to be read. */
function bindings(arrays: [name: string, type: string][]): string {
  const access = (at: number): string => (at ? 'read' : 'read_write');
  return arrays
    .map(([name, type], at) => `@group(0) @binding(${at}) var<storage, ${access(at)}> ${name}: array<${type}>;`)
    .join('\n');
}

/** A source's vector `part` under the layer's cell (`x`, `y`), pooled or enlarged as it is read. */
function reading(name: string, { side, channels }: Plan['maps'][number], layerSide: number): string {
  const cell = (x: string, y: string): string => `${name}[((${y}) * ${side} + ${x}) * ${channels / 4} + part]`;
  if (side === layerSide) return cell('x', 'y');
  if (side < layerSide) return cell('x / 2', 'y / 2');
  const four = [0, 1, 2, 3].map((corner) => cell(`2 * x + ${corner & 1}`, `2 * y + ${corner >> 1}`));
  return `0.25 * (${four.join(' + ')})`;
}

/** Binds the result, the weights and each source. An invocation makes four channels of one cell. */
export function layerShader({ maps }: Plan, layer: Layer): string {
  const { sources, side, span, leak, biasStep, filterAt, biasAt } = layer;
  const stride = layer.outputs / 4;
  const sums = sources.map(
    (source, at) => `
      for (var part = 0; part < ${maps[source].channels / 4}; part++) {
        sum += mat4x4f(weights[at], weights[at + ${stride}], weights[at + ${2 * stride}], weights[at + ${3 * stride}])
          * (${reading(`source${at}`, maps[source], side)});
        at += ${4 * stride};
      }`,
  );
  const names = ['result', 'weights', ...sources.map((_, at) => `source${at}`)];
  return `${bindings(names.map((name) => [name, 'vec4f']))}
${ENTRY} {
  if (max(id.x, id.y) >= ${side}) { return; }
  let cell = i32(id.y * ${side} + id.x);
  let output = i32(id.z);
  var sum = weights[${biasAt / 4} + ${biasStep / 4} * cell + output];
  for (var tap = 0; tap < ${span * span}; tap++) {
    let x = i32(id.x) + tap % ${span} - ${span >> 1};
    let y = i32(id.y) + tap / ${span} - ${span >> 1};
    if (min(x, y) >= 0 && max(x, y) < ${side}) {
      var at = ${filterAt / 4} + tap * ${layer.inputs * stride} + output;${sums.join('')}
    }
  }
  result[cell * ${stride} + output] = max(sum, ${leak} * sum);
}`;
}

/** Binds the dynamic texture, the static one, the taps' cells, their weights, and the network's result. */
export function relightShader(side: number): string {
  return `${bindings([
    ['painted', 'u32'],
    ['base', 'u32'],
    ['cells', 'u32'],
    ['shares', 'f32'],
    ['map', 'vec4f'],
  ])}
${ENTRY} {
  if (max(id.x, id.y) >= ${side}) { return; }
  let texel = id.y * ${side} + id.x;
  let color = unpack4x8unorm(base[texel]);
  var relit = color;
  for (var tap = ${TAPS} * texel; tap < ${TAPS} * (texel + 1); tap++) {
    relit += shares[tap] * (color * map[2 * cells[tap]] + map[2 * cells[tap] + 1]);
  }
  painted[texel] = pack4x8unorm(vec4f(relit.rgb, 1));
}`;
}

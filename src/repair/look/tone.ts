// One skin tone, and colours that a renderer can light. Colours are linear RGB.
import { diffuse } from '../../kernels/diffusion.js';
import { type Graph, neighboursOf } from '../../math/graph.js';
import { clamp, lerp, median, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { linearToSrgb } from '../../model/color.js';
import type { HumanoidJoints } from '../../rig/humanoid/joints.js';

/** Between these, a colour goes from skin to not: in its channels' shares, and in factors of e of its brightness. */
const SKIN = { hue: [0.05, 0.09], brightness: [0.75, 1.05] } as const;
/** How firmly a vertex keeps its own colour against each neighbour's. Shading then blends over about three edges. */
const DETAIL_PULL = 0.3;
const PALM_SLACK = 2.2;
const MOST_GAIN = 2;
/** A gain is laid on more than surely is skin, or its edge would show as a blotch. */
export const GAIN_SLACK = 1.7;

/** From 0 to 1: whether a colour could be `tone` in more or less light. `slack` widens what counts. */
export function likeness(red: number, green: number, blue: number, tone: Vec3, slack = 1): number {
  const own = red + green + blue + 1e-4;
  const other = tone[0] + tone[1] + tone[2] + 1e-4;
  const hue = (Math.abs(red / own - tone[0] / other) + Math.abs(blue / own - tone[2] / other)) / (2 * slack);
  if (hue > SKIN.hue[1]) return 0;
  const brightness = Math.abs(Math.log(own / other)) / slack;
  return (1 - smoothstep(...SKIN.hue, hue)) * (1 - smoothstep(...SKIN.brightness, brightness));
}

export function medianColor(colors: readonly Vec3[]): Vec3 {
  return vec3.read(
    range(3).map((channel) => median(colors.map((color) => color[channel]))),
    0,
  );
}

/**
 * For each of some colours, whether it is a hand's. A palm is paler, so it need only be more like that than the rest
 * are.
 */
export function areOfHand(colors: readonly Vec3[], hand: Vec3): boolean[] {
  const others = colors.filter((color) => likeness(...color, hand) < 0.5);
  const rest = others.length ? medianColor(others) : vec3.ZERO;
  return colors.map(
    (color) =>
      likeness(...color, hand, PALM_SLACK) > Math.max(0.1, likeness(...color, rest, PALM_SLACK)) ||
      likeness(...color, hand) > 0.5,
  );
}

/** The median colour of the front of the lower face, which hair and hats seldom cover. */
export function faceTone(
  positions: Float32Array,
  normals: Float32Array,
  colors: Float32Array,
  joints: HumanoidJoints,
): Vec3 | undefined {
  const { head, neck, crown } = joints;
  const height = crown[1] - neck[1];
  const isCheek = (vertex: number): boolean => {
    const [x, y, z] = vec3.sub(vec3.read(positions, vertex), head);
    return normals[3 * vertex + 2] > 0.5 && z > 0 && Math.abs(x) < 0.22 * height && y > 0 && y < 0.3 * height;
  };
  const cheeks = range(positions.length / 3).filter(isCheek);
  return cheeks.length ? medianColor(cheeks.map((vertex) => vec3.read(colors, vertex))) : undefined;
}

/**
 * For each vertex, the RGB factors that bring the broad colour of its skin to `tone` and keep its detail. Skin is
 * what has such a colour all the way from one of the `seeds`, since boots and belts may have it too.
 */
export function toneGains(graph: Graph, colors: Float32Array, tone: Vec3, seeds: readonly number[]): Float32Array {
  const isLike = (vertex: number): boolean => likeness(...vec3.read(colors, vertex), tone) > 0.5;
  const skin = new Set(seeds.filter(isLike));
  for (const vertex of skin) for (const other of neighboursOf(graph, vertex)) if (isLike(other)) skin.add(other);
  const pull = new Float32Array(colors.length / 3).map((_, vertex) =>
    skin.has(vertex) ? DETAIL_PULL : DETAIL_PULL / 20,
  );
  const broad = diffuse(
    graph,
    pull,
    colors.map((value, at) => (skin.has(Math.floor(at / 3)) ? value : tone[at % 3])),
    3,
  );
  return broad.map((value, at) => clamp((tone[at % 3] + 1e-4) / (value + 1e-4), 1 / MOST_GAIN, MOST_GAIN));
}

/** In sRGB, the range of what is not metal, and where the easing into it starts. */
const PBR = { darkest: 30 / 255, darkKnee: 100 / 255, brightest: 240 / 255, brightKnee: 225 / 255 };
/** Black cloth keeps this much of its contrast. */
const DARK_SLOPE = 0.4;
const ENCODING_STEPS = 8191;
const ENCODED = Float32Array.from({ length: ENCODING_STEPS + 1 }, (_, step) => linearToSrgb(step / ENCODING_STEPS));

/** Turns linear values to sRGB, in place. */
export function encode(colors: Float32Array): Float32Array {
  for (let at = 0; at < colors.length; at++) colors[at] = ENCODED[Math.round(ENCODING_STEPS * clamp(colors[at], 0, 1))];
  return colors;
}

/** Eases sRGB colours into the PBR range, in place. `finishes` has each one's metalness as the last of three values. */
export function holdInRange(colors: Float32Array, finishes: Float32Array): Float32Array {
  const { darkest, darkKnee, brightest, brightKnee } = PBR;
  for (let at = 0; at < colors.length; at += 3) {
    const top = Math.max(colors[at], colors[at + 1], colors[at + 2]);
    const dark = Math.min(top, darkKnee);
    const lift = darkest + DARK_SLOPE * dark + ((1 - DARK_SLOPE) * dark * dark) / (2 * darkKnee) - dark;
    const drop = (1 - brightest) * (Math.max(0, top - brightKnee) / (1 - brightKnee)) ** 2;
    for (let channel = at; channel < at + 3; channel++)
      colors[channel] = lerp(
        colors[channel] + lift - (drop * colors[channel]) / (top || 1),
        colors[channel],
        finishes[at + 2],
      );
  }
  return colors;
}

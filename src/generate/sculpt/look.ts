// How a sculpted surface is coloured. Colours are sRGB, as in 0xff8800.
import type { Shape } from '../../geometry/shapes.js';
import { clamp, lerp } from '../../math/scalar.js';
import { srgbToLinear } from '../../model/color.js';
import type { Rgb } from '../../model/material.js';

export type Finish = 'matt' | 'skin' | 'satin' | 'gloss' | 'metal' | 'cloth' | 'glow';

export const FINISHES: Record<Finish, { roughness: number; metallic?: number; glow?: number }> = {
  matt: { roughness: 0.8 },
  skin: { roughness: 0.62 },
  satin: { roughness: 0.48 },
  gloss: { roughness: 0.25 },
  // Short of a true metal, which is black wherever a game has no reflections set up.
  metal: { roughness: 0.35, metallic: 0.45 },
  cloth: { roughness: 0.9 },
  glow: { roughness: 0.4, glow: 0.85 },
};

/** Colours the surface inside a shape. Vertex colours take only its colour and softness; textures take all of it. */
export interface Paint {
  shape: Pick<Shape, 'distance'>;
  color: number;
  /** The width of its edge, in metres, where that should be wider than the mesh or the texture needs. */
  softness?: number;
  /** 1 by default. */
  opacity?: number;
  /** Metres by which it seems to stand out. */
  relief?: number;
  finish?: Finish;
}

/** A fine pattern over a whole surface, such as a weave, fur or scales. */
export interface Grain {
  /** From -1 to 1. */
  at(x: number, y: number, z: number): number;
  /** The share by which it lightens and darkens the colour, and the metres by which it seems to rise and sink. */
  tone: number;
  relief: number;
}

export interface Look {
  color: number;
  finish?: Finish;
  /** Laid over the colour, in order. */
  paints?: Paint[];
  grain?: Grain;
}

/** From 0 to 1. */
export function channelsOf(color: number): number[] {
  return [16, 8, 0].map((shift) => ((color >> shift) & 0xff) / 0xff);
}

export function toLinear(color: number): Rgb {
  const [red, green, blue] = channelsOf(color).map(srgbToLinear);
  return [red, green, blue];
}

export function fromChannels(channels: readonly number[]): number {
  return channels.reduce((color, channel) => (color << 8) | Math.round(0xff * clamp(channel, 0, 1)), 0);
}

/** From a description's "#ff8800" or "#f80". */
export function colorOf(hex: string): number {
  const digits = hex.slice(1);
  return Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
}

export function mix(from: number, to: number, share: number): number {
  const other = channelsOf(to);
  return fromChannels(channelsOf(from).map((channel, at) => lerp(channel, other[at], share)));
}

/** From 0 for black to 1 for white, by the weights of Rec. 601. */
export function lightnessOf(color: number): number {
  const [red, green, blue] = channelsOf(color);
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/** As a painter darkens: richer as well, and never towards grey. */
export function darker(color: number, share: number): number {
  return fromChannels(channelsOf(color).map((channel) => (1 - 0.75 * share) * channel ** (1 + share)));
}

export function lighter(color: number, share: number): number {
  return mix(color, 0xfff8ea, share);
}

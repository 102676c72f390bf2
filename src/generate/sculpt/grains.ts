// The fine patterns of hides and materials. `size` is that of the body, in the surface's own unit.
import { noise } from '../../math/noise.js';
import type { HIDES, MATERIALS } from '../description/choices.js';
import type { Finish, Grain, Look } from './look.js';

type Texture = Pick<Look, 'finish' | 'grain'>;

/** Noise with so many features along the body's size, and `stretch` times fewer up and down. */
function mottle(size: number, count: number, tone: number, relief = 0, stretch = 1): Grain {
  const pitch = count / size;
  return { at: (x, y, z) => noise(x * pitch, (y * pitch) / stretch, z * pitch), tone, relief: relief / pitch };
}

/** Rounded cells in staggered rows, as scales and the rings of mail lie. */
function cells(size: number, count: number, tone: number, relief: number): Grain {
  const pitch = (2 * Math.PI * count) / size;
  const at: Grain['at'] = (x, y, z) => {
    const [a, b, c] = [Math.cos(x * pitch), Math.cos(y * pitch), Math.cos(z * pitch)];
    return Math.min(1, 1.6 * Math.abs(a + b + c)) * 2 - 1;
  };
  return { at, tone, relief: relief / pitch };
}

/** Strips that are wound round at a slant which wanders, each lapping over the last. */
function windings(size: number): Grain {
  const pitch = 42 / size;
  const at: Grain['at'] = (x, y, z) => {
    const turns = (y + 0.35 * Math.abs(x)) * pitch + 1.6 * noise(0.25 * x * pitch, 0.45 * y * pitch, 0.25 * z * pitch);
    return 2 * (turns - Math.floor(turns)) ** 0.35 - 1.3;
  };
  return { at, tone: 0.2, relief: 0.06 / pitch };
}

function texture(finish: Finish, grain?: Grain): Texture {
  return { finish, grain };
}

export function hideTexture(hide: (typeof HIDES)[number], size: number): Texture {
  return {
    skin: texture('skin'),
    fur: texture('cloth', mottle(size, 130, 0.045, 0.1, 4)),
    feathers: texture('matt', mottle(size, 60, 0.05, 0.12, 2.5)),
    scales: texture('satin', cells(size, 22, 0.045, 0.12)),
    metal: texture('metal', mottle(size, 14, 0.03)),
    bone: texture('skin', mottle(size, 30, 0.045)),
    stone: texture('matt', mottle(size, 22, 0.13, 0.22)),
    bandages: texture('cloth', windings(size)),
  }[hide];
}

export function materialTexture(material: (typeof MATERIALS)[number], size: number): Texture {
  return {
    cloth: texture('cloth', mottle(size, 24, 0.022, 0.05, 2)),
    denim: texture('cloth', mottle(size, 260, 0.06, 0, 5)),
    wool: texture('cloth', mottle(size, 170, 0.04, 0.12, 12)),
    silk: texture('satin'),
    leather: texture('skin', mottle(size, 45, 0.055, 0.03)),
    fur: texture('cloth', mottle(size, 90, 0.1, 0.25, 3)),
    plastic: texture('gloss'),
    wood: texture('matt', mottle(size, 120, 0.11, 0.08, 14)),
    metal: texture('metal', mottle(size, 14, 0.03)),
    mail: texture('metal', cells(size, 75, 0.13, 0.2)),
  }[material];
}

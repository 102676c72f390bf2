// The most that Rigwright takes in. Each limit lies above what people really bring, and is checked before the memory for
// it is taken. docs/limits.md lists them.
import { InputError } from './errors.js';

interface Limit {
  most: number;
  /** What is counted, as it follows a number. */
  unit: string;
  mend: string;
}

const MEBI = 2 ** 20;
const GIBI = 2 ** 30;
const DECIMATE = 'decimate it in the program that made it';
const SPLIT = 'cut it into shorter clips';

export const LIMITS = {
  /** Node reads no more into one buffer. */
  fileBytes: { most: 2 * GIBI - 1, unit: 'bytes', mend: 'export a smaller file' },
  /** V8 holds no string of 512 MiB. */
  textBytes: { most: 500 * MEBI, unit: 'bytes of text', mend: 'export it in a binary format' },
  unpackedBytes: { most: 2 * GIBI, unit: 'bytes when unpacked', mend: 'export a smaller file, or unpack a zip first' },
  triangles: { most: 25_000_000, unit: 'triangles', mend: DECIMATE },
  vertices: { most: 40_000_000, unit: 'vertices', mend: DECIMATE },
  morphVertices: { most: 100_000_000, unit: 'vertices over all its morphs', mend: 'export it with fewer morphs' },
  parts: { most: 100_000, unit: 'parts', mend: 'join its meshes, or export the character alone' },
  nodes: { most: 200_000, unit: 'nodes', mend: 'export the character alone' },
  nodeDepth: { most: 2000, unit: 'nodes below one another', mend: 'flatten its hierarchy' },
  bones: { most: 10_000, unit: 'bones', mend: 'export only the bones that deform it' },
  /** The most that graphics cards take. */
  imageSide: { most: 16_384, unit: 'pixels along a side', mend: 'scale it down' },
  texturePixels: { most: 2 * GIBI, unit: 'pixels in all its textures', mend: 'scale them down' },
  clipSeconds: { most: 7200, unit: 'seconds', mend: `check its frame rate, or ${SPLIT}` },
  /** Retargeting keeps every frame as objects, and Node's heap holds 4 GB of those. */
  retargetSeconds: { most: 1800, unit: 'seconds of motion to fit', mend: SPLIT },
  frames: { most: 1_000_000, unit: 'frames', mend: SPLIT },
  keys: { most: 100_000_000, unit: 'keys over all its bones', mend: SPLIT },
  videoSide: { most: 8192, unit: 'pixels along a side of its frames', mend: 'export it at a smaller size' },
  /** Of one face that is not convex, which takes time with the square of its corners. */
  faceCorners: { most: 10_000, unit: 'corners', mend: 'triangulate it in the program that made it' },
  /** The Earth's radius in micrometres is a few times this. Products of three such numbers still fit a float. */
  magnitude: { most: 1e12, unit: 'as the size of a number', mend: 'check its units, and export it again' },
  /** The largest array of SMPL-X takes 122 MB. */
  smplArrayBytes: { most: 256 * MEBI, unit: 'bytes', mend: 'give a model file of SMPL itself' },
  /** A model takes a few thousand. Each makes one small object at most. */
  pickleParts: { most: 1_000_000, unit: 'or more parts', mend: 'save its lists as NumPy arrays' },
  /** Of a scene, a description, a calibration or a move in beats. */
  fields: { most: 100_000, unit: 'fields and items', mend: 'split it into smaller files' },
  nesting: { most: 100, unit: 'or more levels of nesting', mend: 'export it again from the program that made it' },
} as const satisfies Record<string, Limit>;

export type LimitName = keyof typeof LIMITS;

/** Refuses a count that is over a limit. `subject` is what has so many. */
export function checkLimit(name: LimitName, count: number, subject = 'it'): void {
  const { most, unit, mend } = LIMITS[name];
  if (count <= most) return;
  const [found, limit] = [count, most].map((each) =>
    each < 1e15 ? Math.ceil(each).toLocaleString('en') : each.toPrecision(3),
  );
  throw new InputError(`${subject} has ${found} ${unit}, and the limit is ${limit}; ${mend}`);
}

/** Adds up what the pieces of one file come to, and refuses the piece that carries the total over a limit. */
export function tally(name: LimitName, subject?: string): (count: number) => void {
  let total = 0;
  return (count) => {
    checkLimit(name, total + count, subject);
    total += count;
  };
}

// A .scene.json: characters on tracks, each with clips in sequence, and a camera. People also write it by hand.
import * as z from 'zod/mini';
import { InputError } from '../model/errors.js';
import { asChoice, readFields, refuseNewer } from './fields.js';
import { described } from './manifest.js';
import { decodeHead, parseJson } from './text.js';

export const SCENE_FORMAT = 'rigwright-scene';
export const SCENE_VERSION = 1;

/** The least and the most of each figure. */
export const SCENE_LIMITS = {
  seconds: [0.05, 600],
  blend: [0, 10],
  rate: [0.1, 10],
  degrees: [-3600, 3600],
  metres: [-10_000, 10_000],
  time: [0, 3600],
  fov: [5, 120],
  pixels: [16, 4096],
  fps: [1, 240],
  seed: [0, 2 ** 32 - 1],
} as const;

export const SCENE_DEFAULTS = { blend: 0.3, fov: 35, size: [1280, 720], fps: 30 } as const;
export const CAMERA_MOVES = ['ease', 'linear', 'cut'] as const;

const HEAD_BYTES = 65536;
/** Metres: a camera nearer than this to its target has no direction. */
const LEAST_AIM = 1e-3;
const FREE_TEXT = /(^|\.)(name|clip|file|prompt|\$schema)$/;
const NUMERAL = /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/;

const within = ([least, most]: readonly [number, number]): z.ZodMiniNumber =>
  z.number().check(z.gte(least), z.lte(most));
const whole = ([least, most]: readonly [number, number]): z.ZodMiniInt => z.int().check(z.gte(least), z.lte(most));
const text = (): z.ZodMiniString => z.string().check(z.refine((words) => /\S/.test(words), 'give some text'));
const point = () =>
  z.readonly(z.tuple([within(SCENE_LIMITS.metres), within(SCENE_LIMITS.metres), within(SCENE_LIMITS.metres)]));

const CAST_SHAPE = z
  .strictObject({
    file: described('A rigged file, from the folder of the scene.', z.optional(text())),
    builtIn: z.optional(z.literal('block')),
    prompt: described('Words, which are sculpted and animated when the scene is loaded.', z.optional(text())),
    seed: described('Another look for the same words.', z.optional(whole(SCENE_LIMITS.seed))),
  })
  .check(
    z.refine(
      ({ file, builtIn, prompt }) => [file, builtIn, prompt].filter((way) => way !== undefined).length === 1,
      'give one of "file", "builtIn" and "prompt"',
    ),
    z.refine(({ prompt, seed }) => seed === undefined || prompt !== undefined, 'a "seed" goes only with a "prompt"'),
  );

const STEP_SHAPE = z.strictObject({
  clip: described("The name of one of the character's clips.", text()),
  seconds: described(
    'Until the next step starts; once through the clip by default. A loop repeats, and any other clip holds its end.',
    z.optional(within(SCENE_LIMITS.seconds)),
  ),
  blend: described(
    'Seconds at its start in which it takes over from the step before.',
    z._default(within(SCENE_LIMITS.blend), SCENE_DEFAULTS.blend),
  ),
  rate: described('2 plays it twice as fast.', z._default(within(SCENE_LIMITS.rate), 1)),
  turn: described(
    "Degrees to the left, spread over the step, beyond the clip's own turn.",
    z._default(within(SCENE_LIMITS.degrees), 0),
  ),
});

const TRACK_SHAPE = z.strictObject({
  name: text(),
  character: CAST_SHAPE,
  position: described('Where it starts: metres, Y up.', z._default(point(), [0, 0, 0])),
  facing: described('Degrees to the left of +Z, so 90 faces +X.', z._default(within(SCENE_LIMITS.degrees), 0)),
  clips: described(
    'In sequence.',
    z._default(z.array(STEP_SHAPE), () => []),
  ),
});

const KEY_SHAPE = z.strictObject({
  time: described('Seconds.', within(SCENE_LIMITS.time)),
  position: point(),
  target: described('The point in the middle of the picture.', point()),
  fov: described(
    'Degrees from the top of the picture to its bottom.',
    z._default(within(SCENE_LIMITS.fov), SCENE_DEFAULTS.fov),
  ),
  move: described('How the camera gets here from the key before.', z._default(z.enum(CAMERA_MOVES), 'ease')),
});

const SCENE_SHAPE = z.strictObject({
  $schema: z.optional(z.string()),
  format: z.literal(SCENE_FORMAT),
  version: z.literal(SCENE_VERSION),
  name: text(),
  size: described(
    'The width and height of its video, in pixels.',
    z._default(z.readonly(z.tuple([whole(SCENE_LIMITS.pixels), whole(SCENE_LIMITS.pixels)])), SCENE_DEFAULTS.size),
  ),
  fps: described('Frames a second.', z._default(within(SCENE_LIMITS.fps), SCENE_DEFAULTS.fps)),
  tracks: z.array(TRACK_SHAPE),
  camera: described(
    'Keys. With none, the camera holds everybody.',
    z._default(z.array(KEY_SHAPE), () => []),
  ),
});

/** With every default filled in, and its camera's keys in order of time. */
export type SceneFile = z.infer<typeof SCENE_SHAPE>;
export type SceneTrack = z.infer<typeof TRACK_SHAPE>;
export type SceneStep = z.infer<typeof STEP_SHAPE>;
export type CameraKey = z.infer<typeof KEY_SHAPE>;
/** Who plays a track: exactly one of `file`, `builtIn` and `prompt`. */
export type Casting = z.infer<typeof CAST_SHAPE>;

/** Goes by the names of fields, so that a scene with a fault in it is still told from a glTF file. */
export function isScene(bytes: Uint8Array): boolean {
  const head = decodeHead(bytes, HEAD_BYTES);
  if (!/^\s*[{/]/.test(head) || /"(asset|accessors|meshes)"\s*:/.test(head)) return false;
  return head.includes(`"${SCENE_FORMAT}"`) || /"tracks"\s*:/.test(head);
}

function checkKeys(keys: readonly CameraKey[]): void {
  keys.forEach(({ time, position, target }, at) => {
    if (time === keys[at - 1]?.time) throw new InputError(`two camera keys are at ${time} s; move one or take it out`);
    if (Math.hypot(...position.map((value, axis) => value - target[axis])) < LEAST_AIM)
      throw new InputError(`the camera at ${time} s is at its own target; move one of them`);
  });
}

/** Checks a scene from a file or from a caller. A fault is an `InputError` that names the field and the mend. */
export function checkScene(json: unknown): SceneFile {
  const { format } = (json ?? {}) as { format?: unknown };
  if (typeof format !== 'string' || asChoice(format) !== SCENE_FORMAT)
    throw new InputError(`it is not a scene: its "format" must be "${SCENE_FORMAT}"`);
  refuseNewer(json, SCENE_VERSION);
  const scene = readFields(SCENE_SHAPE, json, (words, path) => {
    if (FREE_TEXT.test(path)) return words;
    return NUMERAL.test(words) ? Number(words) : asChoice(words);
  });
  const camera = scene.camera.toSorted((one, other) => one.time - other.time);
  checkKeys(camera);
  return { ...scene, camera };
}

export function parseScene(bytes: Uint8Array): SceneFile {
  return checkScene(parseJson(bytes));
}

/** The published JSON Schema of a .scene.json. */
export function sceneSchema(): object {
  return { title: 'Rigwright scene', ...z.toJSONSchema(SCENE_SHAPE, { io: 'input' }) };
}

// provenance.json: what a package was made from. It holds no path, address or time, so it too is always the same bytes.
import * as z from 'zod/mini';
import { described } from '../formats/manifest.js';
import type { NetworkName, Networks } from '../vision/networks.js';

export const PROVENANCE_VERSION = 1;
/** A test holds these to package.json. */
export const RELEASES = { rigwright: '0.1.0', mediapipe: '0.5.1675471629' };
export const UNKNOWN = 'unknown';

const known = (what: string): z.ZodMiniString => described(`${what}, or "unknown".`, z.string());

const INPUT_SHAPE = z.looseObject({
  role: described(
    'A `part` is a buffer, a material file or a texture that the mesh refers to.',
    z.enum(['mesh', 'part', 'picture', 'description', 'motion', 'workflow']),
  ),
  name: described("The file's name, without its folder.", z.string()),
  sha256: z.string().check(z.regex(/^[0-9a-f]{64}$/)),
  licence: known('Its licence'),
});

const MODEL_SHAPE = z.looseObject({
  name: z.string(),
  use: described('What it did.', z.enum(['vision', 'description', 'reference', 'mesh'])),
  version: known('Its version'),
  licence: known('Its licence'),
});

const TRY_SHAPE = z.looseObject({
  step: z.enum(['reference', 'mesh']),
  seed: z.int(),
  armClearance: described('From the nearer wrist to its hip, in torso lengths.', z.optional(z.number())),
  frontIou: described("The overlap of the mesh's outline with the picture's.", z.optional(z.number())),
  fault: described('Why it was thrown away. The try that was kept has none.', z.optional(z.string())),
});

/** Later releases may add fields under the same version, so readers must allow ones that they do not know. */
const PROVENANCE_SHAPE = z.looseObject({
  version: described('The version of this format.', z.literal(PROVENANCE_VERSION)),
  rigwright: described('The release that made the package.', z.string()),
  generator: described(
    'What made the mesh; `none` if it was given, and `outside` for models such as those of ComfyUI.',
    z.enum(['none', 'sculptor', 'picture', 'outside']),
  ),
  prompt: described('The words that were given.', z.optional(z.string())),
  referencePrompt: described('The words that the image model was given.', z.optional(z.string())),
  inputs: z.array(INPUT_SHAPE),
  seeds: described('By the step that used each.', z.record(z.string(), z.int())),
  options: described('Those that were given and change the result.', z.record(z.string(), z.unknown())),
  models: described('Every learned model that ran.', z.array(MODEL_SHAPE)),
  servers: z.array(z.looseObject({ name: z.string(), version: known('Its version') })),
  tries: described("Each of ComfyUI's results, and what the gates measured.", z.optional(z.array(TRY_SHAPE))),
});

export type Provenance = z.infer<typeof PROVENANCE_SHAPE>;
export type InputRecord = z.infer<typeof INPUT_SHAPE>;
export type ModelRecord = z.infer<typeof MODEL_SHAPE>;
export type Try = z.infer<typeof TRY_SHAPE>;

/** What the steps before rigging know. `options` are the caller's own, where a step has set others for the rigging. */
export type Origin = Partial<
  Pick<Provenance, 'generator' | 'prompt' | 'referencePrompt' | 'inputs' | 'seeds' | 'models' | 'servers' | 'tries'>
> & { options?: object };

const RECORDED_OPTIONS = [
  ...['body', 'up', 'forward', 'height', 'markers', 'rerig', 'repair', 'triangles', 'betas'],
  ...['style', 'rootMotion', 'motionFps', 'face', 'springs', 'correctives', 'target', 'rest'],
];
/** To ask for these is the same as not to. */
const ON_BY_DEFAULT = ['face', 'springs', 'correctives'];

/** The published JSON Schema of provenance.json. */
export function provenanceSchema(): object {
  return { title: 'Rigwright package provenance', ...z.toJSONSchema(PROVENANCE_SHAPE) };
}

export async function inputRecord(role: InputRecord['role'], path: string, bytes: Uint8Array): Promise<InputRecord> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', new Uint8Array(bytes)));
  const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return { role, name: fileName(path), sha256, licence: UNKNOWN };
}

/** Of a path on any system. */
export function fileName(path: string): string {
  return path.replace(/^.*[\\/]/, '');
}

/** The same networks, which also remember which of them ran. */
export function watched(networks: Networks): Networks & { models(): ModelRecord[] } {
  const ran = new Set<NetworkName>();
  return {
    run(name, input) {
      ran.add(name);
      return networks.run(name, input);
    },
    models: () =>
      [...ran].sort().map((name) => ({
        name: `MediaPipe ${name}`,
        use: 'vision',
        version: RELEASES.mediapipe,
        licence: 'Apache-2.0',
      })),
  };
}

function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** Joins what each step knows. */
export function joinedOrigin(...origins: (Origin | undefined)[]): Origin {
  const steps = origins.filter((origin) => origin !== undefined);
  return {
    ...Object.assign({}, ...steps),
    inputs: distinct(steps.flatMap(({ inputs = [] }) => inputs)),
    seeds: Object.assign({}, ...steps.map(({ seeds }) => seeds)),
    models: distinct(steps.flatMap(({ models = [] }) => models)),
    servers: distinct(steps.flatMap(({ servers = [] }) => servers)),
  };
}

export function provenanceOf(origin: Origin, models: ModelRecord[], options: object): Provenance {
  const given = new Map(Object.entries(origin.options ?? options));
  const isGiven = (name: string): boolean =>
    given.get(name) !== undefined && !(ON_BY_DEFAULT.includes(name) && given.get(name));
  return PROVENANCE_SHAPE.parse({
    version: PROVENANCE_VERSION,
    rigwright: RELEASES.rigwright,
    generator: 'none',
    ...joinedOrigin(origin, { models }),
    options: Object.fromEntries(RECORDED_OPTIONS.filter(isGiven).map((name) => [name, given.get(name)])),
  });
}

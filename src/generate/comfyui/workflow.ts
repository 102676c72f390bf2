// A ComfyUI workflow in API format: reading one, filling it in, and checking it against what a server has installed.
import * as z from 'zod/mini';
import { parseJson } from '../../formats/text.js';
import { InputError } from '../../model/errors.js';

const WORKFLOW_SHAPE = z.record(
  z.string(),
  z.looseObject({ class_type: z.string(), inputs: z.record(z.string(), z.unknown()) }),
);

/** An input's type, or its list of choices, and then its settings. */
const INPUTS = z.optional(z.record(z.string(), z.unknown()));
/** The answer to `/object_info`. */
export const INSTALLED_SHAPE = z.record(
  z.string(),
  z.object({
    input: z.optional(z.object({ required: INPUTS, optional: INPUTS })),
    output_node: z.optional(z.unknown()),
  }),
);

export type Workflow = z.infer<typeof WORKFLOW_SHAPE>;
export type Installed = z.infer<typeof INSTALLED_SHAPE>;
/** From words to a picture, from a picture to a mesh, or from words and perhaps a picture to a video. */
export type Step = 'reference' | 'mesh' | 'film';

/** What each step makes, and the node that saves it. */
export const SAVERS: Record<Step, { made: string; node: string }> = {
  reference: { made: 'picture', node: 'SaveImage' },
  mesh: { made: 'mesh', node: 'SaveGLB' },
  film: { made: 'video', node: 'SaveVideo' },
};

/** Where a text of the workflow takes the words. */
const PROMPT = '{prompt}';
const SEED_INPUTS = ['seed', 'noise_seed'];
const MODEL_FILE = /\.(safetensors|sft|gguf|ckpt|pt|pth|bin|onnx)$/i;
const MOST_CHOICES = 8;

/** Of the files that the shipped workflows load, as their makers publish them. */
const LICENCES: Record<string, string> = {
  'qwen_image_fp8_e4m3fn.safetensors': 'Apache-2.0',
  'qwen_image_vae.safetensors': 'Apache-2.0',
  'qwen_2.5_vl_7b_fp8_scaled.safetensors': 'Apache-2.0',
  'trellis_2_int8_convrot.safetensors': 'MIT',
  'trellis_2_shape_vae_bf16.safetensors': 'MIT',
  'trellis_2_texture_vae_bf16.safetensors': 'MIT',
  'dino_v3_vit_l.safetensors': 'DINOv3 License',
  'hunyuan_3d_v2.1.safetensors': 'Tencent Hunyuan 3D 2.1 Community License',
};

function inputsOf(workflow: Workflow): { id: string; type: string; name: string; value: unknown }[] {
  return Object.entries(workflow).flatMap(([id, node]) =>
    Object.entries(node.inputs).map(([name, value]) => ({ id, type: node.class_type, name, value })),
  );
}

const isPicture = (type: string, name: string): boolean => type === 'LoadImage' && name === 'image';
const isSeed = (name: string, value: unknown): boolean => SEED_INPUTS.includes(name) && typeof value === 'number';
const takesWords = (value: unknown): value is string => typeof value === 'string' && value.includes(PROMPT);

export function parseWorkflow(bytes: Uint8Array, step: Step): Workflow {
  const json = parseJson(bytes);
  const workflow = WORKFLOW_SHAPE.safeParse(json).data;
  if (!workflow) {
    const kind = z.object({ nodes: z.array(z.unknown()) }).safeParse(json).success
      ? "in the editor's format"
      : 'not a workflow';
    throw new InputError(`it is ${kind}; save it from ComfyUI with Export (API)`);
  }
  const inputs = inputsOf(workflow);
  if (step !== 'mesh' && !inputs.some(({ value }) => takesWords(value)))
    throw new InputError(
      `none of its texts holds ${PROMPT}; write that where the ${step === 'film' ? "move's" : "character's"} words belong`,
    );
  const pictures = inputs.filter(({ type, name }) => isPicture(type, name)).length;
  if (step === 'mesh' && pictures !== 1)
    throw new InputError(`it has ${pictures} LoadImage nodes; give it exactly one, to take the reference`);
  if (step === 'film' && pictures > 1)
    throw new InputError(`it has ${pictures} LoadImage nodes; give it one, to take the character, or none`);
  if (!inputs.some(({ name, value }) => isSeed(name, value)))
    throw new InputError(
      `no node of it has a number named ${SEED_INPUTS.join(' or ')}, so every try would be the same; add one`,
    );
  return workflow;
}

/** `image` is the server's name for an uploaded picture. */
export function filled(
  workflow: Workflow,
  { seed, words, image }: { seed: number; words?: string; image?: string },
): Workflow {
  const copy = structuredClone(workflow);
  for (const { id, type, name, value } of inputsOf(workflow)) {
    if (isSeed(name, value)) copy[id].inputs[name] = seed;
    else if (words !== undefined && takesWords(value)) copy[id].inputs[name] = value.split(PROMPT).join(words);
    else if (image !== undefined && isPicture(type, name)) copy[id].inputs[name] = image;
  }
  return copy;
}

/** The model files that it loads, each with its licence if that is known. */
export function modelsOf(workflow: Workflow): { name: string; licence?: string }[] {
  const files = inputsOf(workflow).flatMap(({ value }) =>
    typeof value === 'string' && MODEL_FILE.test(value) ? [value] : [],
  );
  return [...new Set(files.map((file) => file.replace(/^.*[\\/]/, '')))].map((name) => ({
    name,
    licence: LICENCES[name],
  }));
}

/** Older nodes list an input's choices first, and newer ones under `options`. Undefined if any value will do. */
function choicesOf(definition: unknown): unknown[] | undefined {
  if (!Array.isArray(definition)) return undefined;
  const [type, settings] = definition;
  if (Array.isArray(type)) return type;
  return type === 'COMBO' ? z.object({ options: z.array(z.unknown()) }).safeParse(settings).data?.options : undefined;
}

function choiceFault(node: string, name: string, value: unknown, choices: unknown[]): string {
  const listed = choices.slice(0, MOST_CHOICES).join(', ') + (choices.length > MOST_CHOICES ? ' and more' : '');
  if (typeof value === 'string' && MODEL_FILE.test(value))
    return `the model file ${value} is not installed, for ${node}; it has ${listed || 'none of that kind'}`;
  return `${node} does not take ${JSON.stringify(value)} as its ${name}; choose from ${listed}`;
}

function nodeFaults(workflow: Workflow, id: string, installed: Installed, step: Step): string[] {
  const { class_type: type, inputs } = workflow[id];
  if (!Object.hasOwn(installed, type))
    return [`the node ${type} is not installed; update ComfyUI, or add the pack that has it`];
  const { required = {}, optional = {} } = installed[type].input ?? {};
  const node = `${type} (node ${id})`;
  // A growing list of inputs is sent as "name.first", "name.second".
  const isGiven = (name: string): boolean => Object.keys(inputs).some((given) => given.split('.')[0] === name);
  const missing = Object.keys(required).filter((name) => !isGiven(name));
  const wrong = Object.entries(inputs).flatMap(([name, value]) => {
    if (Array.isArray(value))
      return Object.hasOwn(workflow, value[0])
        ? []
        : [`${node} takes its ${name} from node ${value[0]}, which is not there`];
    const choices =
      step !== 'reference' && isPicture(type, name) ? undefined : choicesOf(required[name] ?? optional[name]);
    return choices && !choices.includes(value) ? [choiceFault(node, name, value, choices)] : [];
  });
  return [...missing.map((name) => `${node} lacks its input ${name}`), ...wrong];
}

/** All that would keep a workflow from running on a server, in plain words. */
export function faultsOn(installed: Installed, workflow: Workflow, step: Step): string[] {
  const faults = new Set(Object.keys(workflow).flatMap((id) => nodeFaults(workflow, id, installed, step)));
  if (!faults.size && !Object.values(workflow).some((node) => installed[node.class_type].output_node))
    return [`it saves nothing; end it in ${SAVERS[step].node}`];
  return [...faults];
}

// A package by outside generators: words to a picture, and that to a mesh. A result that fails a gate is made again.
import { type ReadResult, readAsset } from '../formats/read.js';
import { hasFaceBehind } from '../generate/comfyui/back-face.js';
import { LEAST_FRONT_IOU, overlay } from '../generate/comfyui/overlay.js';
import { hasOwnColors, matt, projected } from '../generate/comfyui/project.js';
import { armClearance, LEAST_ARM_CLEARANCE, type Reference, squareOf } from '../generate/comfyui/reference.js';
import { sentenceOf } from '../generate/comfyui/sentence.js';
import { checkSeed } from '../generate/description/check.js';
import { HEIGHTS } from '../generate/description/choices.js';
import { readFigure } from '../generate/picture/read-figure.js';
import type { Described } from '../generate/words/describe.js';
import * as mat4 from '../math/mat4.js';
import type { Asset } from '../model/character.js';
import { InputError, isInputError } from '../model/errors.js';
import type { EncodedImage } from '../model/material.js';
import { counted } from '../model/words.js';
import { checkAxes } from '../rig/stance/orientation.js';
import { findScale } from '../rig/stance/scale.js';
import type { Networks } from '../vision/networks.js';
import { withDescription } from './generate.js';
import { type MakeOptions, makePackage, type Package } from './make.js';
import { runStage } from './progress.js';
import { joinedOrigin, type Origin, type Try, watched } from './provenance.js';
import { checkRepairOptions } from './repair.js';
import type { RigOptions } from './rig.js';

export interface SavedFile {
  name: string;
  bytes: Uint8Array;
}

/** Whatever runs the models. `rigwright/node` has `connectComfy`. */
export interface Generators {
  /** Words to a picture. Not needed where a picture is given. */
  draw?: (words: string, seed: number) => Promise<SavedFile>;
  /** A square PNG of a figure, clear and white round it, to a mesh file. */
  model: (png: Uint8Array, seed: number) => Promise<SavedFile>;
  /** Their models, workflows and servers, for provenance.json. */
  origin?: Origin;
}

export interface GeneratorOptions
  extends Omit<MakeOptions, 'body' | 'markers' | 'rerig' | 'repair' | 'repaint' | 'known'> {
  networks: Networks;
  /** That of the first try: the description's, or else 0. Each further try takes the next. */
  seed?: number;
  /** How many seeds to try for the picture, and for the mesh; 3 by default. */
  tries?: number;
}

export interface GeneratedMesh {
  /** Y up and facing +Z, at no particular size. */
  asset: Asset;
  /**
   * How to rig it: repaired, and only then painted with the reference. A repair tells a hand from a hip by colour, so
   * a picture's shadows would have it cut through the fingers.
   */
  rigging: RigOptions;
  /** The PNG that it was made from. */
  reference: Uint8Array;
  origin: Origin;
  warnings: string[];
}

type Measures = Omit<Try, 'step' | 'seed'>;
const USUAL_TRIES = 3;

const rounded = (value: number): number => Math.round(1000 * value) / 1000;

/** The first result without a fault. Each try is added to `log`. */
async function firstSound<Result>(
  step: Try['step'],
  { seed = 0, tries = USUAL_TRIES }: GeneratorOptions,
  log: Try[],
  attempt: (seed: number) => Promise<Measures & { result?: Result }>,
): Promise<Result> {
  for (let turn = 0; turn < tries; turn++) {
    const { result, ...measures } = await attempt(seed + turn);
    log.push({ step, seed: seed + turn, ...measures });
    if (result !== undefined && !measures.fault) return result;
  }
  const faults = log.filter((each) => each.step === step).map((each) => `seed ${each.seed}: ${each.fault}`);
  throw new InputError(
    [`no ${step} passed in ${counted(tries, 'try', 'tries')}; give another --seed or more --tries`, ...faults].join(
      '\n  ',
    ),
  );
}

/** What a generator made may be no picture or mesh at all, which is one more reason to try again. */
function asFault(error: unknown): Measures {
  if (isInputError(error)) return { fault: error.message.replace(/;.*/s, '') };
  throw error;
}

function armMeasures({ pose }: Reference): Measures {
  const clearance = armClearance(pose);
  const fault = `a wrist is ${clearance.toFixed(2)} torso lengths from its hip, and under ${LEAST_ARM_CLEARANCE} they fuse`;
  return { armClearance: rounded(clearance), ...(clearance < LEAST_ARM_CLEARANCE && { fault }) };
}

function drawReference(words: string, { draw }: Generators, options: GeneratorOptions, log: Try[]): Promise<Reference> {
  if (!draw) throw new InputError('these generators cannot draw; give them a picture in place of words');
  return firstSound('reference', options, log, (seed) =>
    runStage('reference', options, async () => {
      const file = await draw(words, seed);
      return options.codecs
        .decode({ ...file, mimeType: 'image/png' })
        .then((image) => readFigure(image, options.networks))
        .then((result) => ({ result, ...armMeasures(result) }), asFault);
    }),
  );
}

async function meshMeasures(
  file: SavedFile,
  { subject, pose }: Reference,
  options: GeneratorOptions,
): Promise<Measures & { result: ReadResult }> {
  const { codecs, networks } = options;
  const { asset: given, warnings } = await readAsset(file.bytes, { name: 'the generated mesh', codecs });
  const { asset, frontIou } = overlay(given, subject, options);
  const measures = { result: { asset, warnings }, frontIou: rounded(frontIou) };
  if (frontIou < LEAST_FRONT_IOU)
    return {
      ...measures,
      fault: `from the front it overlaps the picture by ${frontIou.toFixed(2)}, under ${LEAST_FRONT_IOU} (see --up, if it lies on its back)`,
    };
  if (pose.head && (await hasFaceBehind(asset, pose.head, codecs, networks)))
    return { ...measures, fault: 'it has a face on the back of its head, or faces away (see --forward)' };
  return measures;
}

/** Nothing is sent to a generator before this has passed. */
function checkOptions(source: Described | EncodedImage, options: GeneratorOptions): void {
  const { seed = 0, tries = USUAL_TRIES, height } = options;
  checkSeed(seed);
  checkAxes(options);
  checkRepairOptions(options);
  findScale(1, height);
  if (!Number.isInteger(tries) || tries < 1) throw new InputError(`--tries must be 1 or more, not ${tries}`);
  if ('description' in source && source.description.who.animal)
    throw new InputError(
      `--comfyui makes upright figures, and this is a ${source.description.who.animal}; leave it out, and the sculptor makes it`,
    );
}

/** A mesh that has passed the gates, from a description or from a picture. */
export async function generateMesh(
  source: Described | EncodedImage,
  generators: Generators,
  given: GeneratorOptions,
): Promise<GeneratedMesh> {
  const networks = watched(given.networks);
  const description = 'description' in source ? source.description : undefined;
  const options = { ...given, networks, seed: given.seed ?? description?.seed };
  checkOptions(source, options);
  const tries: Try[] = [];
  const words = 'description' in source ? sentenceOf(source) : '';
  const reference =
    'description' in source
      ? await drawReference(words, generators, options, tries)
      : await readFigure(await options.codecs.decode(source, { upright: true }), networks);
  const png = await options.codecs.encodePng(squareOf(reference.subject));
  const mesh = await firstSound('mesh', options, tries, (seed) =>
    runStage('generate', options, async () =>
      meshMeasures(await generators.model(png, seed), reference, options).catch(asFault),
    ),
  );
  // A user's own picture cannot be drawn again.
  const { fault } = armMeasures(reference);
  const kept = tries.filter((each) => !each.fault).map(({ step, seed }) => [step, seed]);
  const { codecs, height = description?.height ?? HEIGHTS.adult } = options;
  const isColored = hasOwnColors(mesh.asset.mesh);
  return {
    asset: isColored ? mesh.asset : matt(mesh.asset),
    rigging: {
      body: 'humanoid',
      up: '+Y',
      forward: '+Z',
      height,
      repair: 'always',
      repaint: (repaired, toModel) =>
        projected(repaired, { reference, toOverlay: mat4.invert(toModel), isColored, codecs }),
    },
    reference: png,
    origin: {
      generator: 'outside',
      prompt: description?.prompt,
      referencePrompt: words || undefined,
      seeds: { ...(description && { description: description.seed }), ...Object.fromEntries(kept) },
      models: networks.models(),
      tries,
    },
    warnings: [
      ...(fault ? [`in the picture ${fault}; one with the arms held out does better`] : []),
      ...reference.pose.warnings,
      ...(reference.pose.head ? [] : ['the picture shows no head, so the mesh was not searched for a second face']),
      ...mesh.warnings,
    ],
  };
}

/** The whole way from a description or a picture to a package, by outside generators. */
export async function makeWithGenerators(
  source: Described | EncodedImage,
  generators: Generators,
  options: GeneratorOptions,
): Promise<Package> {
  const description = 'description' in source ? source.description : undefined;
  const { asset, rigging, reference, origin, warnings } = await generateMesh(source, generators, options);
  const made = await makePackage(asset, {
    title: description?.who.name,
    ...options,
    ...rigging,
    warnings: [...(options.warnings ?? []), ...warnings],
    origin: joinedOrigin(options.origin, generators.origin, origin, { options }),
  });
  made.files.set('reference.png', reference);
  return description ? withDescription(made, description) : made;
}

// Packages from a description or a picture, by the built-in generators.
import { checkDescription } from '../generate/description/file.js';
import type { Description } from '../generate/description/shape.js';
import type { Generated } from '../generate/generated.js';
import { boundsOf } from '../math/bounds.js';
import type { EncodedImage } from '../model/material.js';
import type { Networks } from '../vision/networks.js';
import { cachedStep } from './cache.js';
import { jsonBytes } from './json.js';
import { type MakeOptions, makePackage, type Package } from './make.js';
import { runStage } from './progress.js';
import { joinedOrigin, watched } from './provenance.js';
import type { RigOptions } from './rig.js';

/** A built-in generator knows its body, its axes and its joints, and its mesh is clean. */
export type GenerateOptions = Omit<
  MakeOptions,
  'body' | 'up' | 'forward' | 'markers' | 'rerig' | 'repair' | 'repaint' | 'known'
>;

/** How to rig what a built-in generator made. */
export function generatedRigOptions({ asset, plan, known }: Generated): RigOptions {
  if (known) return { known, height: undefined };
  return { body: plan, up: '+Y', forward: '+Z', height: boundsOf(asset.mesh.positions).max[1], repair: 'never' };
}

/** The whole way from what a built-in generator made, which keeps its size, to a package. */
export function makeFromGenerated(generated: Generated, options: Omit<GenerateOptions, 'height'>): Promise<Package> {
  const { asset, warnings } = generated;
  return makePackage(asset, {
    ...options,
    ...generatedRigOptions(generated),
    warnings: [...(options.warnings ?? []), ...warnings],
    origin: joinedOrigin(options.origin, { options }),
  });
}

/** What a package that was made from words also holds. */
export function withDescription(made: Package, description: Description): Package {
  return { ...made, files: new Map([...made.files, ['description.json', jsonBytes(description)]]) };
}

/** The whole way from a description to a package, by the built-in sculptor. */
export async function makeFromDescription(
  given: Description,
  options: Omit<GenerateOptions, 'height'>,
): Promise<Package> {
  const description = checkDescription(given);
  const { prompt, seed, who } = description;
  const generated = await cachedStep('mesh', options, () =>
    runStage('sculpt', options, async () =>
      (await import('../generate/sculptor.js')).sculptCharacter(description, options),
    ),
  );
  const origin = joinedOrigin(options.origin, { generator: 'sculptor', prompt, seeds: { description: seed } });
  return withDescription(await makeFromGenerated(generated, { title: who.name, ...options, origin }), description);
}

/** The whole way from a PNG, JPEG or WebP picture of one whole figure to a package, with no server. */
export async function makeFromPicture(
  picture: EncodedImage,
  options: GenerateOptions & { networks: Networks },
): Promise<Package> {
  const { codecs, height } = options;
  const { generated, models } = await cachedStep('mesh', options, () =>
    runStage('picture', options, async () => {
      const { characterFromPicture } = await import('../generate/picture/from-picture.js');
      const networks = watched(options.networks);
      const image = await codecs.decode(picture, { upright: true });
      return { generated: await characterFromPicture(image, { codecs, networks, height }), models: networks.models() };
    }),
  );
  const origin = joinedOrigin(options.origin, { generator: 'picture', models });
  return makeFromGenerated(generated, { ...options, origin });
}

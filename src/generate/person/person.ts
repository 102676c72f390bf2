import { inlinePool } from '../../kernels/pool.js';
import type { KnownHumanoid, Rider } from '../../rig/known.js';
import { HATS } from '../description/choices.js';
import type { Description } from '../description/shape.js';
import type { Generated, SculptOptions } from '../generated.js';
import { type Layer, placeLayer } from '../sculpt/layer.js';
import { type Batch, bakeLayers, meshFromBatches } from '../sculpt/layered-mesh.js';
import { buildFrame } from './frame.js';
import { headOf } from './head/head.js';
import { buildSkull } from './head/skull.js';
import { jointsOf } from './joints.js';
import { bakePersonTask, HALVES, type Half } from './task.js';
import { warningsFor } from './unused.js';
import { headExtraLayers } from './wear/head-extras.js';
import { headwearOf } from './wear/headwear.js';
import { dress } from './wear/outfit.js';

function ridersOf({ name, paired, rides: on, swings }: Layer): Rider[] {
  return on ? (paired ? [`left-${name}`, `right-${name}`] : [name]).map((part) => ({ part, on, swings })) : [];
}

interface LayeredPerson {
  layers: Record<Half, Layer[]>;
  known: KnownHumanoid;
  warnings: string[];
}

/** A person before any of it is surfaced. */
export function personLayers(description: Description): LayeredPerson {
  const { extras } = description;
  const frame = buildFrame(description);
  const skull = buildSkull(frame);
  const worn = extras.find(({ kind }) => HATS.some((hat) => hat === kind));
  const hat = worn && headwearOf(skull, worn);
  const head = headOf(skull, { ...hat, hidesMouth: extras.some(({ kind }) => kind === 'face-mask') });
  const onHead = [
    ...head.layers,
    ...(hat?.layers ?? []),
    ...extras.flatMap((own) => headExtraLayers(skull, head, own)),
  ];
  const layers = {
    body: dress(frame),
    head: onHead.map((layer) => placeLayer({ rides: 'head', ...layer }, frame.headBase, frame.headSize)),
  };
  return {
    layers,
    known: { ...jointsOf(frame), face: head.map, riders: HALVES.flatMap((half) => layers[half]).flatMap(ridersOf) },
    warnings: warningsFor(description, hat?.isClosed ? worn?.kind : undefined),
  };
}

/** What is on the head, or all the rest. */
export function bakePerson(description: Description, half: Half): Promise<Batch> {
  const { layers } = personLayers(description);
  return bakeLayers(half, layers[half], half === 'head' ? layers.body : layers.head);
}

export async function sculptPerson(
  description: Description,
  { codecs, pool = inlinePool }: SculptOptions,
): Promise<Generated> {
  const baking = Promise.all(HALVES.map((half) => pool.run(bakePersonTask, { description, half })));
  const { known, warnings } = personLayers(description);
  const mesh = await meshFromBatches(await baking, codecs);
  return { asset: { mesh, clips: [] }, plan: 'humanoid', known, warnings };
}

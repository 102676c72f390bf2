// A character's rig, from its source and its edits.
import type { Pool } from '../../../kernels/pool.js';
import { boundsOf } from '../../../math/bounds.js';
import * as mat4 from '../../../math/mat4.js';
import * as vec3 from '../../../math/vec3.js';
import { namingFile } from '../../../model/errors.js';
import type { Mesh } from '../../../model/mesh.js';
import { cached, recalled, remember } from '../../../node/cache.js';
import { nodeCodecs as codecs } from '../../../node/codecs.js';
import { generatedRigOptions } from '../../../pipeline/generate.js';
import { fileName, type Origin } from '../../../pipeline/provenance.js';
import { type Rigged, type RigOptions, rigAsset } from '../../../pipeline/rig.js';
import { checkNearBody } from '../../../rig/humanoid/analyse.js';
import { type KnownHumanoid, withMarkers } from '../../../rig/known.js';
import { movedMarkers } from '../edits.js';
import { rigKey, type StoredEdits } from '../project.js';
import { cachePath, type Work } from './order.js';
import { type Source, sourceOf } from './source.js';

export interface Rigging {
  rigged: Rigged;
  /** From the space of the stored edits. */
  toModel: number[];
  known?: KnownHumanoid;
  /** With the options that the command line would need for the same result. */
  origin: Origin;
  warnings: string[];
}

function scaling(unit: number): mat4.Mat4 {
  return mat4.compose(vec3.ZERO, undefined, [unit, unit, unit]);
}

/** Markers are kept under another plan, for when it is a humanoid again, and do nothing there. */
function askedOptions({ markers, body, axes, height }: StoredEdits, { asset, unit, generated }: Source): RigOptions {
  const pins = markers && (body ?? 'humanoid') === 'humanoid' && movedMarkers(markers, scaling(unit));
  return {
    ...axes,
    ...(body && { body }),
    ...(pins && { markers: pins }),
    ...(height && !generated && { height }),
    ...(asset.rig && (pins || body || axes) && { rerig: true }),
  };
}

/** A generated person keeps its known face and riders, unless it is stood another way or taken for something else. */
function rigOptionsOf({ asset, generated }: Source, asked: RigOptions): RigOptions {
  if (!generated) return asked;
  const { markers, body = 'humanoid', up } = asked;
  const { known, plan } = generated;
  if (!known || up || body !== 'humanoid') return { ...generatedRigOptions({ asset, plan, warnings: [] }), ...asked };
  if (markers) checkNearBody(markers, asset.mesh);
  return { known: markers ? withMarkers(known, markers) : known };
}

/** Puts the name of the source's file, if it has one, before any fault. */
function namingSource<Result>({ project }: Work, step: () => Promise<Result>): Promise<Result> {
  return project.files.length ? namingFile(fileName(project.files[0]), step) : step();
}

/** A repair's surface, in the space of the model that it was made for. */
interface Remeshed extends Pick<Rigging, 'toModel' | 'warnings'> {
  mesh: Mesh;
}

function unmarked(edits: StoredEdits): string {
  return rigKey({ ...edits, markers: undefined });
}

/**
 * A repair is slow and depends on the joints, so new markers are first shown on the surface of the last one. Undefined
 * if there was none.
 */
export async function trialRigging(work: Work): Promise<Pick<Rigging, 'rigged' | 'toModel' | 'warnings'> | undefined> {
  const { edits } = work.project;
  const last =
    edits.markers &&
    (edits.body ?? 'humanoid') === 'humanoid' &&
    (await recalled<Remeshed>(cachePath(work, 'repair'), unmarked(edits)));
  if (!last) return undefined;
  const { mesh, toModel, warnings } = last;
  const markers = movedMarkers(edits.markers ?? {}, toModel);
  const options = {
    markers,
    up: '+Y',
    forward: '+Z',
    height: boundsOf(mesh.positions).max[1],
    repair: 'never',
  } as const;
  const rigged = await namingSource(work, () => rigAsset({ mesh, clips: [] }, options));
  return { rigged, toModel: Array.from(mat4.multiply(rigged.toModel, toModel)), warnings };
}

export function riggingOf(work: Work, pool: Pool): Promise<Rigging> {
  const { edits } = work.project;
  return cached(cachePath(work, 'rig'), rigKey(edits), async () => {
    const source = await sourceOf(work, pool);
    const asked = askedOptions(edits, source);
    const options = rigOptionsOf(source, asked);
    const rigged = await namingSource(work, () =>
      rigAsset(source.asset, { ...options, codecs, onProgress: work.onProgress }),
    );
    const [{ warnings }, toModel] = [source, Array.from(mat4.multiply(rigged.toModel, scaling(source.unit)))];
    if (rigged.repair?.remeshed)
      await remember(cachePath(work, 'repair'), unmarked(edits), {
        mesh: rigged.character.mesh,
        toModel,
        warnings,
      } satisfies Remeshed);
    return {
      rigged,
      toModel,
      known: options.known,
      origin: { ...source.origin, options: { ...asked, height: edits.height, betas: edits.betas } },
      warnings,
    };
  });
}

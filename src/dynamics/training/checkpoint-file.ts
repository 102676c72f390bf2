// A run of training that is under way, as one file.
import * as z from 'zod/mini';
import { readArchive, writeArchive } from '../../formats/array-archive.js';
import { refuseNewer } from '../../formats/fields.js';
import { InputError } from '../../model/errors.js';
import { FLOATS } from '../model-file.js';
import { NETWORKS, type Network } from './networks.js';
import type { Checkpoint } from './train.js';

const HEAD = { format: 'rigwright-checkpoint', version: 1 } as const;
const START_AGAIN = 'name another folder, or add --force to start again';

const CHECKPOINT_SHAPE = z.object({
  format: z.literal(HEAD.format),
  version: z.literal(HEAD.version),
  fingerprint: z.string(),
  networks: z.partialRecord(
    z.enum(Object.keys(NETWORKS) as Network[]),
    z.object({ step: z.int(), weights: FLOATS, moments: FLOATS, losses: FLOATS }),
  ),
});

/** `fingerprint` stands for the run's capture, settings and seed. */
export function writeCheckpoint(networks: Checkpoint, fingerprint: string): Uint8Array {
  return writeArchive({ ...HEAD, fingerprint, networks });
}

export function readCheckpoint(bytes: Uint8Array, fingerprint: string): Checkpoint {
  const data = readArchive(bytes, `a checkpoint; ${START_AGAIN}`);
  refuseNewer(data, HEAD.version);
  const stored = CHECKPOINT_SHAPE.safeParse(data).data;
  if (!stored) throw new InputError(`it is damaged; ${START_AGAIN}`);
  if (stored.fingerprint !== fingerprint)
    throw new InputError(`it is of a run with another capture, seed or settings; ${START_AGAIN}`);
  return stored.networks;
}

// The file in which a user overrides the roles of the bones on either side of a retargeting.

import * as z from 'zod/mini';
import { firstFault, refuseNewer } from '../../formats/fields.js';
import { parseJson } from '../../formats/text.js';
import { InputError } from '../../model/errors.js';
import type { RoleNames } from './named.js';

const BONE_MAP_VERSION = 1;

export interface BoneMap {
  /** In the file of motion. */
  source?: RoleNames;
  /** In the character. */
  target?: RoleNames;
}

const NAMES = z.optional(z.record(z.string(), z.string()));
const FILE_SHAPE = z.strictObject({ version: z.optional(z.literal(BONE_MAP_VERSION)), source: NAMES, target: NAMES });

export function parseBoneMap(bytes: Uint8Array): BoneMap {
  const json = parseJson(bytes);
  refuseNewer(json, BONE_MAP_VERSION);
  const parsed = firstFault(FILE_SHAPE, json);
  if (!parsed.success) {
    const where = parsed.error.issues[0].path.slice(0, 2).join('.') || 'the file';
    throw new InputError(
      `${where} is not as expected; write { "version": 1, "source": { "leftHand": "Wrist_L" }, "target": {} }`,
    );
  }
  const { version: _, ...map } = parsed.data;
  return map;
}

export function formatBoneMap({ source, target }: BoneMap): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify({ version: BONE_MAP_VERSION, source, target }, undefined, 2)}\n`);
}

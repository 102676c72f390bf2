// What VRM 0 and VRM 1 add to a glTF file (vrm-c/vrm-specification).
import type { GLTF } from '@gltf-transform/core';
import type { Warn } from '../format.js';

export interface Vrm {
  /** VRM 0 faces -Z. */
  facesBack: boolean;
  /** The node for each humanoid bone, by its name in VRM 1. */
  roles: Record<string, number>;
  /** The indices of the toon materials. */
  toon: Set<number>;
  credit?: string;
}

type Fields = Record<string, unknown>;

export const VRM_ANIMATION = 'VRMC_vrm_animation';
const MTOON = 'VRMC_materials_mtoon';

/** Nothing checks an extension's JSON for us, so each step tolerates the wrong type. */
function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

function listOf(value: unknown): Fields[] {
  return Object.values(fieldsOf(value)).map(fieldsOf);
}

/** VRM 0 names the thumb's bones as a finger's; VRM 1 names each one step nearer the wrist, as anatomy does. */
function renameThumb(role: string): string {
  return role.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal');
}

function readRoles(bones: [string, unknown][], json: GLTF.IGLTF, warn: Warn): Record<string, number> {
  const roles: Record<string, number> = {};
  for (const [role, node] of bones) {
    if (typeof node === 'number' && json.nodes?.[node]) roles[role] = node;
    // VRM 0 exporters list the bones that a body lacks with node -1.
    else if (node !== undefined && node !== -1) warn(`its VRM bone "${role}" names a node that does not exist`);
  }
  return roles;
}

function creditOf(...parts: unknown[]): string | undefined {
  return (
    parts
      .flat()
      .filter((part) => typeof part === 'string' && part !== '')
      .join(', ') || undefined
  );
}

function warnOfLosses(present: Record<string, boolean>, warn: Warn): void {
  const lost = Object.keys(present).filter((name) => present[name]);
  if (lost.length > 0) warn(`these VRM settings were left out: ${lost.join(', ')}; its bones and morphs are all kept`);
}

function readVersion0(json: GLTF.IGLTF, vrm: Fields, warn: Warn): Vrm {
  const bones = listOf(fieldsOf(vrm.humanoid).humanBones);
  const shaders = listOf(vrm.materialProperties).map(({ shader }) => textOf(shader));
  const toon = new Set([...shaders.keys()].filter((material) => /MToon/.test(shaders[material])));
  const expressions = listOf(fieldsOf(vrm.blendShapeMaster).blendShapeGroups).flatMap(({ binds }) => listOf(binds));
  const springs = listOf(fieldsOf(vrm.secondaryAnimation).boneGroups).flatMap((group) => listOf(group.bones));
  warnOfLosses(
    { expressions: expressions.length > 0, springs: springs.length > 0, 'toon shading': toon.size > 0 },
    warn,
  );
  const { author, licenseName, otherLicenseUrl } = fieldsOf(vrm.meta);
  return {
    facesBack: true,
    roles: readRoles(
      bones.map(({ bone, node }) => [renameThumb(textOf(bone)), node]),
      json,
      warn,
    ),
    toon,
    credit: creditOf(author, otherLicenseUrl || licenseName),
  };
}

/** The `humanoid` of a VRM 1 or VRMA file. */
export function humanoidOf(roles: Readonly<Record<string, number>>): object {
  return { humanBones: Object.fromEntries(Object.entries(roles).map(([role, node]) => [role, { node }])) };
}

/** VRM 1 and VRMA list their bones alike. */
function readHumanoid(json: GLTF.IGLTF, { humanoid }: Fields, warn: Warn): Record<string, number> {
  const bones = Object.entries(fieldsOf(fieldsOf(humanoid).humanBones));
  return readRoles(
    bones.map(([role, bone]) => [role, fieldsOf(bone).node]),
    json,
    warn,
  );
}

/** The roles of a VRMA file's nodes. Undefined for any other glTF file. */
export function readAnimationRoles(json: GLTF.IGLTF, warn: Warn): Record<string, number> | undefined {
  if (!json.extensions?.[VRM_ANIMATION]) return undefined;
  const animation = fieldsOf(json.extensions[VRM_ANIMATION]);
  if (animation.expressions || animation.lookAt)
    warn("its expressions and gaze were left out; the body's motion is kept");
  return readHumanoid(json, animation, warn);
}

function readVersion1(json: GLTF.IGLTF, vrm: Fields, warn: Warn): Vrm {
  const { materials = [], nodes = [], extensions = {} } = json;
  const toon = new Set([...materials.keys()].filter((material) => materials[material].extensions?.[MTOON]));
  const present = {
    expressions: listOf(vrm.expressions)
      .flatMap(listOf)
      .some(({ morphTargetBinds }) => listOf(morphTargetBinds).length > 0),
    springs: listOf(fieldsOf(extensions.VRMC_springBone).springs).length > 0,
    constraints: listOf(nodes).some((node) => fieldsOf(node.extensions).VRMC_node_constraint),
    'toon shading': toon.size > 0,
  };
  warnOfLosses(present, warn);
  const { copyrightInformation, authors, licenseUrl } = fieldsOf(vrm.meta);
  return {
    facesBack: false,
    roles: readHumanoid(json, vrm, warn),
    toon,
    credit: creditOf(copyrightInformation || authors, licenseUrl),
  };
}

/** Undefined for a glTF file that is no VRM. */
export function readVrm(json: GLTF.IGLTF, warn: Warn): Vrm | undefined {
  const { VRMC_vrm: version1, VRM: version0 } = json.extensions ?? {};
  if (version1) return readVersion1(json, fieldsOf(version1), warn);
  return version0 ? readVersion0(json, fieldsOf(version0), warn) : undefined;
}

/** The plain glTF material that stands beside a toon one. The toon shader has no metal, so exporters may not say so. */
export function withoutToon(material: GLTF.IMaterial): GLTF.IMaterial {
  const { [MTOON]: _, ...extensions } = material.extensions ?? {};
  return { ...material, extensions, pbrMetallicRoughness: { ...material.pbrMetallicRoughness, metallicFactor: 0 } };
}

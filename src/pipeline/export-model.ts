// Any rigged asset as an FBX, a GLB or a VRM.

import { writeVrm } from '../formats/gltf/write-vrm.js';
import { checkSurface } from '../geometry/soundness.js';
import { hangsTogether } from '../model/body.js';
import type { Asset, Character } from '../model/character.js';
import { distinctlyNamed } from '../model/clip.js';
import type { ImageCodecs } from '../model/codecs.js';
import { InputError } from '../model/errors.js';
import type { Mesh } from '../model/mesh.js';
import { withoutScales } from '../model/rebind.js';
import { withArticle } from '../model/words.js';
import { findClip } from '../render/pictures.js';
import { levelsOfDetail } from '../repair/reduce.js';
import { faceBonesOf } from '../rig/face/bones.js';
import { expressionsOf } from '../rig/face/expressions.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { roleBonesOf } from '../rig/roles/named.js';
import { ownSprings } from '../rig/springs/springs.js';
import { checkExportOptions, type ModelFormat, SKELETONS } from './export-formats.js';
import { onSmplSkeleton, type SkinShift } from './export-smpl-rig.js';
import { checkFitOptions, type FitOptions, fitCharacter } from './fit.js';
import { checkedFbx, checkedGlb } from './model-files.js';
import { readBack } from './read-back.js';
import { keepCreature, keepRig, notRigged, PROP_BODY } from './rig.js';
import { standInFor } from './stand-in.js';

export interface ExportModelOptions extends FitOptions {
  to: ModelFormat;
  codecs: ImageCodecs;
  /** The only clip to write; all by default. */
  clip?: string;
  /** `smpl` puts a humanoid on SMPL's 24 joints, in a T-pose. */
  skeleton?: (typeof SKELETONS)[number];
  /** Adds lower levels of detail to an FBX. */
  lods?: boolean;
  /** Its `target` overrides the roles that are found. */
  map?: BoneMap;
  /** A VRM's name and author, which that format requires. */
  title?: string;
  author?: string;
}

export interface ExportedModel {
  bytes: Uint8Array;
  /** The maps of an FBX that the engine must be given by hand, by file name. */
  textures: Map<string, Uint8Array>;
  clips: string[];
  bones: number;
  /** With `skeleton`, how far that moves the skin in the clips. */
  skinShift?: SkinShift;
  warnings: string[];
}

const UNKNOWN = 'Unknown';
const VRM_IMAGE_TYPES = ['image/png', 'image/jpeg'];

/** Upright and in metres if its body is known, and otherwise as its file has it. */
function characterOf(asset: Asset, { rest, map }: ExportModelOptions): { character: Character; warnings: string[] } {
  const kept = keepCreature(asset) ?? keepRig(asset, { roleNames: map?.target });
  if (!('problem' in kept)) return kept;
  if (rest === 'T' || !asset.rig) throw notRigged(kept.problem);
  const warnings = [`its bones keep their names, and its size and axes are the file's, since ${kept.problem}`];
  return { character: { ...asset, rig: asset.rig, body: PROP_BODY }, warnings };
}

function checkSkeleton({ skeleton, target, rest }: ExportModelOptions): void {
  if (skeleton === undefined) return;
  if (!SKELETONS.includes(skeleton))
    throw new InputError(`"${skeleton}" is not a skeleton; choose from ${SKELETONS.join(', ')}`);
  if (target !== undefined)
    throw new InputError("--target would rename SMPL's joints; give it or --skeleton, not both");
  if (rest !== undefined && rest !== 'T') throw new InputError("SMPL's skeleton rests in a T-pose; leave out --rest");
}

function fitted(
  asset: Asset,
  options: ExportModelOptions,
): { asset: Asset; skinShift?: SkinShift; warnings: string[] } {
  if (options.skeleton) return { ...onSmplSkeleton(asset, options.map), warnings: [] };
  if (options.target === undefined && options.rest !== 'T') return { asset, warnings: [] };
  const known = characterOf(asset, options);
  const { character, warnings } = fitCharacter(known.character, options);
  return { asset: character, warnings: [...known.warnings, ...warnings] };
}

/** Few players of VRM read any image but a PNG or a JPEG. */
async function withVrmImages(mesh: Mesh, codecs: ImageCodecs): Promise<Mesh> {
  const images = mesh.images.map(async (image) =>
    VRM_IMAGE_TYPES.includes(image.mimeType)
      ? image
      : { ...image, mimeType: 'image/png', bytes: await codecs.encodePng(await codecs.decode(image)) },
  );
  return { ...mesh, images: await Promise.all(images) };
}

async function exportVrm(asset: Asset, options: ExportModelOptions): Promise<ExportedModel> {
  const { title, author, map, codecs } = options;
  const creature = asset.rig?.creature;
  if (creature)
    throw new InputError(
      `a VRM holds only a humanoid, and this is ${withArticle(creature.plan)}; export it as FBX or GLB`,
    );
  const standIn = standInFor(asset, map?.target, ({ rig, body }) => hangsTogether(rig.skeleton, body));
  const modelled = withoutScales(standIn.character);
  const roles: Record<string, number> = {
    ...roleBonesOf(modelled.rig.skeleton, modelled.body),
    ...faceBonesOf(modelled),
  };
  if (roles.spine === undefined)
    throw new InputError('it has no bone between its hips and its head, and VRM needs one; make it with --rerig');
  const { character } = fitCharacter(modelled, { rest: 'T' });
  const written = { ...character, mesh: await withVrmImages(character.mesh, codecs), copyright: asset.copyright };
  const bytes = writeVrm(written, {
    title: title || UNKNOWN,
    author: author || UNKNOWN,
    roles,
    ...expressionsOf(character.mesh),
    ...ownSprings(modelled),
  });
  await readBack('the VRM', bytes, written);
  return { bytes, textures: new Map(), clips: [], bones: character.rig.skinJoints.length, warnings: [] };
}

/** With no target, rest pose or skeleton, an FBX or a GLB has the asset's own bones, size and axes. */
export async function exportModel(given: Asset, options: ExportModelOptions): Promise<ExportedModel> {
  const { to, target, codecs } = options;
  checkFitOptions(options);
  checkExportOptions(options);
  checkSkeleton(options);
  checkSurface(given.mesh);
  if (to === 'vrm') return exportVrm(given, options);
  if (to !== 'fbx' && to !== 'glb') throw new InputError(`"${to}" is not a format of models; choose fbx, glb or vrm`);
  const chosen = distinctlyNamed(options.clip === undefined ? given.clips : [findClip(given, options.clip)]);
  const { asset, skinShift, warnings } = fitted({ ...given, clips: chosen.clips }, options);
  const levels = options.lods ? await levelsOfDetail(asset) : [];
  const written =
    to === 'fbx'
      ? await checkedFbx('the FBX', asset, { levels, target, codecs })
      : { bytes: await checkedGlb('the GLB', asset), textures: new Map(), warnings: [] };
  return {
    ...written,
    clips: asset.clips.map(({ name }) => name),
    bones: asset.rig?.skinJoints.length ?? 0,
    ...(skinShift && { skinShift }),
    warnings: [...chosen.warnings, ...warnings, ...written.warnings],
  };
}

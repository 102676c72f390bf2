// Decides what repair a mesh needs, finds its body, and does it.

import { simplify } from '../geometry/simplify.js';
import { checkSurface, strayIn } from '../geometry/soundness.js';
import { compacted, facesWhere, weld } from '../geometry/topology.js';
import { clamp } from '../math/scalar.js';
import type { Asset } from '../model/character.js';
import { decodeImages, type ImageCodecs } from '../model/codecs.js';
import { withTriangles } from '../model/edit.js';
import { InputError } from '../model/errors.js';
import { type Mesh, type Surface, triangleCount } from '../model/mesh.js';
import { movedSurface, transformAsset } from '../model/transform.js';
import { counted } from '../model/words.js';
import { findBoards, findFlakes } from '../repair/debris.js';
import { isHandMade, isNoisy } from '../repair/diagnose.js';
import { joinedSlabs, type Limbs } from '../repair/limbs/joins.js';
import { REPAIR_MODES, type RepairMode, TRIANGLES } from '../repair/modes.js';
import { reduceAsset } from '../repair/reduce.js';
import { type Analysis, findBody, isHumanoid, type PlanOptions } from '../rig/find-body.js';
import { type KnownHumanoid, knownAnalysis } from '../rig/known.js';
import { type ProgressOptions, runStage } from './progress.js';

export interface RepairOptions {
  /** `auto` by default: only when the health check calls for it. */
  repair?: RepairMode;
  /** The most triangles to leave. By default 60,000 after a repair, or down to half that for a light source. */
  triangles?: number;
  /** Needed to bake a repaired mesh's textures. */
  codecs?: ImageCodecs;
  /** A generated humanoid's own joints and face. They are then not sought, and its mesh is taken to be clean. */
  known?: KnownHumanoid;
}

export interface Repair {
  /** Whether the surface is a new one. If not, some of its triangles were only taken out. */
  remeshed: boolean;
  /** Why, and what was done, as phrases. */
  reasons: string[];
  steps: string[];
  sourceTriangles: number;
}

export interface Diagnosis {
  /** Without its flakes and boards. */
  asset: Asset;
  analysis: Analysis;
  /** What calls for a repair; none for a clean mesh. */
  reasons: string[];
  /** The limbs that are one surface with the body. */
  fused: Limbs[];
  /** What was dropped. */
  steps: string[];
}

const KNOWN_SETTLES = ['height', 'up', 'forward', 'body', 'markers'] as const;
/** The body is sought in a copy with this many triangles, where a generated mesh has over twice as many. */
const SOUGHT_TRIANGLES = 80_000;

export function checkRepairOptions({ repair = 'auto', triangles }: RepairOptions): void {
  if (!REPAIR_MODES.includes(repair))
    throw new InputError(`"${repair}" is no way to repair; choose from ${REPAIR_MODES.join(', ')}`);
  if (triangles !== undefined && !(Number.isInteger(triangles) && triangles >= TRIANGLES.least))
    throw new InputError(`--triangles must be a whole number of ${TRIANGLES.least} or more, not ${triangles}`);
}

async function lightCopy(mesh: Mesh): Promise<Surface> {
  const welded = weld(mesh);
  if (triangleCount(mesh) <= 2 * SOUGHT_TRIANGLES) return welded;
  return compacted({ ...welded, indices: await simplify(welded, SOUGHT_TRIANGLES) });
}

function without(asset: Asset, faces: Uint8Array): Asset {
  return faces.includes(1)
    ? withTriangles(
        asset,
        facesWhere(asset.mesh.indices, (face) => !faces[face]),
      ).asset
    : asset;
}

async function examine(given: Asset, options: PlanOptions, seeksBoards: boolean): Promise<Diagnosis> {
  const boards = seeksBoards ? findBoards(given.mesh) : undefined;
  const figure = boards?.count
    ? without({ ...given, mesh: { ...given.mesh, positions: boards.sealed } }, boards.faces)
    : given;
  const flakes = findFlakes(weld(figure.mesh));
  const asset = without(figure, flakes.faces);
  const light = await lightCopy(asset.mesh);
  const analysis = findBody(light, options);
  // With no body to stand before it, a board is part of the thing itself.
  if (boards?.count && analysis.body.plan === 'prop') return examine(given, options, false);
  const debris = [
    ...(boards?.count ? [counted(boards.count, 'backdrop board')] : []),
    ...(flakes.count ? [counted(flakes.count, 'loose flake')] : []),
  ];
  const fused = isHumanoid(analysis)
    ? [...joinedSlabs(movedSurface(light, analysis.toModel), analysis.joints).keys()]
    : [];
  const reasons = [
    ...debris.map((thing) => `it has ${thing}`),
    ...(isNoisy(asset.mesh) ? ['its surface is noisy'] : []),
    ...fused.map((limb) => (limb === 'legs' ? 'its legs are fused together' : `its ${limb} is fused to the body`)),
  ];
  return { asset, analysis, reasons, fused, steps: debris.map((thing) => `dropped ${thing}`) };
}

/** The body in a mesh, and what is wrong with the mesh. */
export async function diagnose(asset: Asset, options: PlanOptions & RepairOptions): Promise<Diagnosis> {
  const { repair = 'auto', known } = options;
  const given = KNOWN_SETTLES.find((name) => options[name] !== undefined);
  if (known && given)
    throw new InputError(`the option ${given} cannot change a mesh whose joints are known; leave it out`);
  if (known) return { asset, analysis: knownAnalysis(asset.mesh, known), reasons: [], fused: [], steps: [] };
  checkSurface(asset.mesh);
  const stray = options.body !== 'prop' && strayIn(asset.mesh);
  if (stray) throw new InputError(`${stray}; delete it, or give --body prop if it belongs there`);
  if (repair === 'always' || (repair === 'auto' && !isHandMade(asset))) return examine(asset, options, true);
  return { asset, analysis: findBody(asset.mesh, options), reasons: [], fused: [], steps: [] };
}

export interface Repaired<Kind extends Asset = Asset> {
  asset: Kind;
  repair?: Repair;
  /** The surface before it, in the same place. */
  source?: Surface;
  warnings: string[];
}

/** Takes triangles out of a clean asset that has more than were asked for, or far more than a game can use. */
export async function reduced<Kind extends Asset>(
  asset: Kind,
  options: RepairOptions & ProgressOptions,
): Promise<Repaired<Kind>> {
  const sourceTriangles = triangleCount(asset.mesh);
  const most = options.triangles ?? (options.repair === 'never' ? Infinity : TRIANGLES.mostKept);
  if (sourceTriangles <= most) return { asset, warnings: [] };
  const wanted = options.triangles ?? TRIANGLES.usual;
  const [lighter] = await runStage('repair', options, () => reduceAsset(asset, [wanted]));
  const left = counted(triangleCount(lighter.mesh), 'triangle');
  const reasons = [`it has ${counted(sourceTriangles, 'triangle')}`];
  return {
    asset: lighter,
    repair: { remeshed: false, reasons, steps: [`reduced it to ${left}`], sourceTriangles },
    source: asset.mesh,
    warnings: triangleCount(lighter.mesh) > wanted ? [`its seams and its shape allow no fewer than ${left}`] : [],
  };
}

function lossesOf({ parts, materials }: Mesh): string[] {
  return [
    ...(parts.some(({ morphs }) => morphs.length) ? ['its morphs do not fit the new surface, and were left out'] : []),
    ...(materials.some(({ alphaMode }) => alphaMode !== 'opaque')
      ? ['what was see-through in it is opaque on the new surface']
      : []),
  ];
}

/** The mesh in model space, with no rig, repaired if the diagnosis or the options call for it. */
export async function repaired(
  given: Asset,
  { asset, analysis, reasons, fused, steps }: Diagnosis,
  options: RepairOptions & ProgressOptions,
): Promise<Repaired & { analysis: Analysis }> {
  const {
    repair,
    codecs,
    triangles = clamp(2 * triangleCount(given.mesh), TRIANGLES.usual / 2, TRIANGLES.usual),
  } = options;
  const placed = transformAsset({ ...asset, rig: undefined, clips: [] }, analysis.toModel);
  if (repair !== 'always' && !reasons.length) return { ...(await reduced(placed, options)), analysis };
  const why = reasons.length ? reasons : ['--repair always'];
  if (!codecs)
    throw new InputError(`a repair (${why.join(', ')}) needs the option codecs; give it, or set repair to never`);
  return runStage('repair', options, async () => {
    const { remesh } = await import('../repair/remesh.js');
    const { images, failures } = await decodeImages(placed.mesh.images, placed.mesh.images.keys(), codecs);
    const person = isHumanoid(analysis) ? analysis : undefined;
    const made = await remesh(placed.mesh, { triangles, codecs, images, person, fused });
    return {
      asset: { ...placed, mesh: made.mesh },
      analysis: made.person ?? analysis,
      repair: {
        remeshed: true,
        reasons: why,
        steps: [...steps, ...made.steps],
        sourceTriangles: triangleCount(given.mesh),
      },
      source: placed.mesh,
      warnings: [
        ...failures.map((failure) => `${failure}; baked without it`),
        ...lossesOf(placed.mesh),
        ...made.warnings,
      ],
    };
  });
}

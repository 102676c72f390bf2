// The review folder of a package: its pictures, and the page that shows them.
import { extremePoses } from '../audit/extreme-poses.js';
import type { Audit } from '../audit/report.js';
import { subjectOf } from '../audit/subject.js';
import { inlinePool, type Pool } from '../kernels/pool.js';
import type { BodyMap } from '../model/body.js';
import type { Asset } from '../model/character.js';
import { type Clip, overBase, samplePose } from '../model/clip.js';
import type { ImageCodecs } from '../model/codecs.js';
import type { RgbaImage } from '../model/material.js';
import { markSpacing } from '../render/backdrop.js';
import { contactSheetOf, findClip, warningsOf } from '../render/pictures.js';
import { poseSheetOf } from '../render/pose-sheet.js';
import { loadScene } from '../render/scene.js';
import { cutBlock, renderPages } from '../render/sheet.js';
import { closeUps, expressionCloseUps } from './close-ups.js';
import { faultSheets, faultsToPicture } from './fault-sheets.js';
import { REVIEW_FOLDER } from './files.js';
import { type Figure, reviewPage } from './page.js';
import { viewerClips } from './viewer-clips.js';
import { DATA_NAME, type ViewerData } from './viewer-data.js';

export interface ReviewOptions {
  /** The character as `writeGlb` gives it, for the page's viewer. */
  glb: Uint8Array;
  /** The character's audit. The review shows the clips that it covers. */
  audit: Audit;
  codecs: ImageCodecs;
  /** By default all work is done on the calling thread. */
  pool?: Pool;
  title?: string;
  /** For each shape of a humanoid's face, its morphs. */
  shapes?: Record<string, string[]>;
  /** From earlier stages, for the page to list with the audit's and the review's own. */
  warnings?: readonly string[];
}

export interface Review {
  /** By their paths inside the package's folder, which all start with `review/`. */
  files: Map<string, Uint8Array>;
  /** What could not be drawn. */
  warnings: string[];
}

const LONGEST_NAME = 40;
/** Bytes: whole groups of three, and few enough to be a function's arguments. */
const BASE64_RUN = 3 * 8192;

/** Safe on any file system and in a URL. The number keeps apart names that differ only in what is dropped. */
function pictureName(index: number, name: string): string {
  const plain = name
    .toLowerCase()
    .replace(/[^a-z0-9_]+/g, '-')
    .slice(0, LONGEST_NAME)
    .replace(/^-|-$/g, '');
  return `${[String(index + 1).padStart(2, '0'), plain].filter(Boolean).join('-')}.png`;
}

function base64Of(bytes: Uint8Array): string {
  const runs: string[] = [];
  for (let at = 0; at < bytes.length; at += BASE64_RUN)
    runs.push(btoa(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BASE64_RUN))));
  return runs.join('');
}

/** The audited clips, in the audit's order. Two clips of a file may share a name. */
function auditedClips(character: Asset, audit: Audit): Clip[] {
  let { clips } = character;
  return audit.clips.map(({ name }) => {
    const clip = findClip({ ...character, clips }, name);
    clips = clips.filter((other) => other !== clip);
    return clip;
  });
}

/** Close-ups, extreme poses and joint readouts need a humanoid's `body`. The same input gives the same bytes. */
export async function buildReview(character: Asset & { body?: BodyMap }, options: ReviewOptions): Promise<Review> {
  const { audit, codecs, pool = inlinePool, title = 'Character' } = options;
  const { body } = character;
  const person = body?.plan === 'humanoid' ? body : undefined;
  const subject = subjectOf(character, body);
  const { skeleton } = subject.rig;
  const own = auditedClips(character, audit);
  const clips = own.map((clip) => overBase(clip, character.clips));
  const scene = await loadScene(character, codecs);
  const files = new Map<string, Uint8Array>();
  const addText = (path: string, text: string): string => {
    files.set(`${REVIEW_FOLDER}/${path}`, new TextEncoder().encode(text));
    return path;
  };
  const addPicture = async (path: string, image: RgbaImage, caption: string): Promise<Figure> => {
    files.set(`${REVIEW_FOLDER}/${path}`, await codecs.encodePng(image));
    return { path, width: image.width, height: image.height, caption };
  };

  // The workers draw each batch while this thread plans the next, or encodes the last.
  const drawingClips = renderPages(scene, clips.length ? [contactSheetOf(scene, clips, { title })] : [], pool);
  const faults = faultsToPicture(audit.faults);
  const close = person
    ? [
        ...closeUps(subject, person, clips.length ? samplePose(skeleton, clips[0], 0) : skeleton.rest),
        ...expressionCloseUps(character.mesh, options.shapes ?? {}),
      ]
    : [];
  const poses = person ? extremePoses(skeleton, person) : [];
  const sheets = [
    ...close.map(({ sheet }) => sheet),
    ...faultSheets(subject, clips, faults),
    ...(poses.length ? [poseSheetOf(scene, poses, {})] : []),
  ];
  const drawingRest = renderPages(scene, sheets, pool);
  const { size } = audit;
  const data: ViewerData = {
    size,
    floor: scene.floorHeight,
    tile: markSpacing(scene.size),
    clips: viewerClips(subject, person, own, character.clips),
    glb: base64Of(options.glb),
  };
  const encodingClips = drawingClips.then(async ([page]) => ({
    contact: page && (await addPicture('contact.png', page.image, 'every clip')),
    strips: await inTurn(clips, ({ name }, at) =>
      addPicture(`strips/${pictureName(at, name)}`, cutBlock(page, at), name),
    ),
  }));
  const [{ contact, strips }, pages] = await Promise.all([encodingClips, drawingRest]);

  const closeUpFigures = await inTurn(close, ({ name }, at) =>
    addPicture(`close-ups/${name}.png`, cutBlock(pages[at], 0), name),
  );
  const faultFigures = await inTurn(faults, ({ clip, check, message }, at) =>
    addPicture(`faults/${pictureName(at, `${check}-${clip}`)}`, cutBlock(pages[close.length + at], 0), message),
  );
  const poseFigures = await inTurn(poses, ({ name }, at) => {
    const score = audit.poses.find((pose) => pose.name === name);
    const caption = score ? `${score.distorted.toFixed(1)} % of faces distorted` : name;
    return addPicture(`poses/${pictureName(at, name)}`, cutBlock(pages[pages.length - 1], at), caption);
  });

  const warnings = warningsOf(scene, clips);
  // Loaded only here, so that other commands do not pay to parse it.
  const { script } = await import('./generated/viewer.js');
  const scriptPaths = clips.length
    ? [addText('character.js', `window.${DATA_NAME} = ${JSON.stringify(data)};\n`), addText('viewer.js', script)]
    : [];
  const page = reviewPage({
    title,
    audit,
    warnings: [...new Set([...(options.warnings ?? []), ...audit.warnings, ...warnings])],
    strips,
    closeUps: closeUpFigures,
    poses: poseFigures,
    faultFigures: new Map(faults.map((fault, at) => [fault, faultFigures[at]])),
    contactPath: contact?.path,
    scriptPaths,
  });
  addText('index.html', page);
  return { files, warnings };
}

async function inTurn<Item, Result>(
  items: readonly Item[],
  work: (item: Item, at: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [at, item] of items.entries()) results.push(await work(item, at));
  return results;
}

// Results as text for people.

import { join } from 'node:path';
import type { Audit } from '../audit/report.js';
import { sum } from '../math/scalar.js';
import { counted } from '../model/words.js';
import type { ExportedFile } from '../node/export-job.js';
import type { MeshWritten, Written } from '../node/jobs.js';
import type { BodyReport, Inspection } from '../pipeline/inspect.js';
import type { Manifest } from '../pipeline/manifest.js';
import type { Repair } from '../pipeline/repair.js';
import type { AnimationReport, ClipReport } from '../pipeline/retarget.js';
import { REVIEW_PAGE } from '../review/files.js';
import { worstFirst } from '../review/severity.js';
import { howToFilm } from './guidance.js';
import { tableLines } from './table.js';

const MOST_NAMED_CLIPS = 6;

function sureness(confidence: number): string {
  return `(${Math.round(100 * confidence)} % sure)`;
}

function verdictOf({ clips, faults }: Audit): string {
  const frames = counted(sum(clips.map((clip) => clip.frames)), 'frame');
  const found = faults.length ? counted(faults.length, 'fault') : 'no faults';
  return `The audit found ${found} in ${frames} of ${counted(clips.length, 'clip')}`;
}

/** A count alone does not tell a grazed thigh from a broken rig. */
function faultLines({ faults }: Audit): string[] {
  if (faults.length === 0) return [];
  const clips = [...new Set(faults.map(({ clip }) => clip))];
  return [
    `  in ${clips.length > MOST_NAMED_CLIPS ? counted(clips.length, 'clip') : clips.join(', ')}`,
    `  the worst: ${worstFirst(faults)[0].message}`,
  ];
}

function reviewIn(output: string): string {
  return `See it move in ${join(output, REVIEW_PAGE)}`;
}

function repairLines(repair?: Repair): string[] {
  return repair ? [`Repaired, because ${repair.reasons.join('; ')}:`, ...repair.steps.map((step) => `  ${step}`)] : [];
}

function finishLines({ face, springs = [] }: Manifest): string[] {
  const shapes = Object.keys(face?.shapes ?? {}).length;
  const facts = [...(shapes ? [counted(shapes, 'shape')] : []), ...(face?.note ? [face.note] : [])];
  const kinds = [...new Set(springs.map(({ kind }) => kind))];
  return [
    ...(facts.length ? [`Face: ${facts.join('; ')}`] : []),
    ...(kinds.length ? [`Springs: ${counted(springs.length, 'chain')} (${kinds.join(', ')})`] : []),
  ];
}

function describeModel({ noise, lumps, asymmetry, openEdges, loosePieces, uvStretch }: Audit['model']): string {
  const facts = [
    `noise ${noise.toFixed(1)}°`,
    `lumps ${(1000 * lumps).toFixed(2)} mm`,
    `asymmetry ${(1000 * asymmetry).toFixed(1)} mm`,
    counted(openEdges, 'open edge'),
    counted(loosePieces, 'loose piece'),
    ...(uvStretch ? [`UV stretch ${uvStretch.median.toFixed(2)}`] : []),
  ];
  return `The model: ${facts.join(', ')}`;
}

export function describePackage({ output, manifest, audit }: Written & { manifest: Manifest; audit: Audit }): string {
  const { bodyPlan, height, triangles, clips, rig, target } = manifest;
  const model = target === 'unity' || target === 'unreal' ? 'character.fbx' : 'character.glb';
  const facts = [bodyPlan, `${height.toFixed(2)} m`, counted(triangles, 'triangle'), counted(clips.length, 'clip')];
  return [
    `${join(output, model)}: ${facts.join(', ')}`,
    ...(rig === 'file' ? ["Rig: the file's own; --rerig makes a new one"] : []),
    ...repairLines(manifest.repair),
    ...finishLines(manifest),
    ...(audit.clips.length ? [verdictOf(audit), ...faultLines(audit), reviewIn(output)] : []),
  ].join('\n');
}

export function describeAudit({ audit, output }: { audit: Audit; output?: string }): string {
  const faults = audit.faults.map(({ message }) => message);
  return [
    ...faults,
    describeModel(audit.model),
    verdictOf(audit),
    ...(output === undefined ? [] : [reviewIn(output)]),
  ].join('\n');
}

export function describeMesh({
  output,
  triangles,
  bones,
  keptRig,
  repair,
}: MeshWritten & { keptRig?: boolean; repair?: Repair }): string {
  const rig = bones ? counted(bones, 'bone') : 'no rig';
  const line = `${output}: ${counted(triangles, 'triangle')}, ${rig}${keptRig ? ' of its own' : ''}`;
  return [line, ...repairLines(repair)].join('\n');
}

export function describeClip({ name, duration, loop, speed, turn, rootMotion }: ClipReport, root?: string): string {
  const facts = [`${duration.toFixed(2)} s`];
  if (loop) facts.push('loop');
  if (speed) facts.push(`${speed.toFixed(2)} m/s`);
  if (turn) facts.push(`turns ${Math.abs(turn).toFixed(0)}° ${turn > 0 ? 'left' : 'right'}`);
  facts.push(rootMotion ? `travel on ${root ?? 'the hips'}` : 'in place');
  return `  ${name}: ${facts.join(', ')}`;
}

/** The fingers are only counted; `--json` and `--save-map` list them. */
function mappingLines({ source, target }: AnimationReport['map'], hasFingers: boolean): string[] {
  const isDigit = (role: string): boolean => /Thumb|Index|Middle|Ring|Little/.test(role);
  const roles = [...new Set([source, target].flatMap(Object.keys))];
  const rows = roles.filter((role) => !isDigit(role)).map((role) => [role, source[role] ?? '-', target[role] ?? '-']);
  const [from, to] = [source, target].map((names) => counted(Object.keys(names).filter(isDigit).length, 'bone'));
  const table = [['role', 'motion', 'character'], ...rows, ['fingers', hasFingers ? from : 'not captured', to]];
  return tableLines(table).map((line) => `  ${line}`);
}

export function describeAnimation({ output, clips, map, root, source }: Written & AnimationReport): string {
  return [
    `${output}: ${counted(clips.length, 'new clip')}`,
    ...clips.map((clip) => describeClip(clip, root)),
    `The motion has ${source.up} up, and its ${source.stance} shows how the body stands`,
    ...mappingLines(map, source.fingers),
    howToFilm(output, clips[0].name),
  ].join('\n');
}

function describeSymmetry({ score, order }: NonNullable<BodyReport['symmetry']>): string {
  return `${order ? `${order}-fold about the upright` : 'left and right'} (${Math.round(100 * score)} % alike)`;
}

function bodyRows({
  plan,
  confidence,
  up,
  forward,
  scale,
  limbs,
  symmetry,
  reason,
  hasMaw,
}: BodyReport): [string, string][] {
  const turn = forward.degreesOff >= 1 ? `, turned ${forward.degreesOff.toFixed(0)}°` : '';
  return [
    ['body', `${plan} ${sureness(confidence)}${reason ? `: ${reason}` : ''}`],
    ...(symmetry ? [['symmetry', describeSymmetry(symmetry)] as [string, string]] : []),
    ['up', `${up.axis} ${sureness(up.confidence)}`],
    [
      'forward',
      plan === 'radial' || plan === 'prop' ? 'none' : `${forward.axis}${turn} ${sureness(forward.confidence)}`,
    ],
    [
      'scale',
      `${scale.unit === 'unknown' ? 'no known unit' : scale.unit}, ${scale.height.toFixed(2)} m tall ${sureness(scale.confidence)}`,
    ],
    ...limbs.map(({ label, kind, length, digits }): [string, string] => [
      label,
      `${length.toFixed(2)} m${plan === 'humanoid' && kind === 'arm' ? `, ${digits.join(' ') || 'no fingers'}` : ''}`,
    ]),
    ...(hasMaw ? [['mouth', 'opens'] as [string, string]] : []),
  ];
}

export function describeInspection(found: Inspection): string {
  const { health, rig, clips, morphs } = found;
  const flaws = [
    counted(health.shells, 'shell'),
    counted(health.openEdges, 'open edge'),
    counted(health.branchingEdges, 'branching edge'),
    counted(health.flippedEdges, 'flipped edge'),
    counted(health.degenerateFaces, 'face with no area', 'faces with no area'),
  ];
  const rows: [string, string][] = [
    [
      'mesh',
      [
        counted(health.triangles, 'triangle'),
        counted(health.vertices, 'vertex', 'vertices'),
        counted(found.parts, 'part'),
      ].join(', '),
    ],
    [
      'looks',
      [counted(found.materials, 'material'), counted(found.images, 'image'), counted(morphs.length, 'morph')].join(
        ', ',
      ),
    ],
    ['size', found.size.map((side) => Number(side.toPrecision(3))).join(' × ')],
    ['health', flaws.join(', ')],
    ['repair', found.repair.join('; ') || 'none needed'],
    [
      'rig',
      rig
        ? `${counted(rig.bones, 'bone')}; ${rig.problem ? `will be replaced: ${rig.problem}` : 'will be kept'}`
        : 'none',
    ],
    ['clips', clips.map(({ name }) => name).join(', ') || 'none'],
    ...bodyRows(found.body),
  ];
  return tableLines(rows).join('\n');
}

export function describeExport({ output, clips, frames, bones, textures, skinShift }: ExportedFile): string {
  const motion = frames === undefined ? [] : [`"${clips[0]}"`, counted(frames, 'frame')];
  const takes = frames === undefined && clips.length ? [counted(clips.length, 'clip')] : [];
  const maps = textures.length ? [`Assign by hand: ${textures.join(', ')}`] : [];
  const [mean, most] = [skinShift?.mean, skinShift?.most].map((metres = 0) => (1000 * metres).toFixed(1));
  const shift = skinShift ? [`In the clips the skin moves by ${mean} mm on average, and ${most} mm at most`] : [];
  return [`${output}: ${[...motion, counted(bones, 'bone'), ...takes].join(', ')}`, ...shift, ...maps].join('\n');
}

// Learned cloth as morph targets and weight tracks, which any engine plays.
import { evenTimes } from '../audit/frames.js';
import { DynamicGeometry, type GeometryModel } from '../dynamics/model.js';
import { type Changes, ClothTransfer } from '../dynamics/transfer.js';
import { ClipReader } from '../dynamics/use/clip-reader.js';
import { principalCurves } from '../dynamics/use/components.js';
import * as mat4 from '../math/mat4.js';
import { range, sum } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import type { Asset, Rig } from '../model/character.js';
import { type Clip, type MorphTrack, sampleKeys, samplePose } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import { withMorphs } from '../model/extend.js';
import { addScaled, type Mesh, pickValues } from '../model/mesh.js';

export interface BakeOptions {
  /** The clips to bake, by name; all but layers by default. */
  clip?: string | readonly string[];
  /** The most morph targets to add; 16 by default. */
  targets?: number;
}

/** Over every vertex of cloth in every key. */
export interface Millimetres {
  rms: number;
  most: number;
}

export interface BakedClip {
  name: string;
  keys: number;
  /** How far the learned cloth lies from plain skinning, and the baked cloth from the learned. */
  movement: Millimetres;
  error: Millimetres;
}

export interface BakeReport {
  /** The names of the morph targets that were added, and how many vertices they move. */
  targets: string[];
  vertices: number;
  clips: BakedClip[];
}

const TARGETS = { usual: 16, fewest: 2, most: 128 };
const TARGET_PREFIX = 'dynamics_';
/** Keys a second. */
const RATE = 30;
/** The components are chosen by this many vertices, and then fitted to all. */
const SAMPLED_VERTICES = 600;

/** A key of a clip. Its changes are worked out anew each time, since all of them at once may take gigabytes. */
type Frame = (stride?: number) => Changes;

export function checkTargets(targets = TARGETS.usual): number {
  if (Number.isInteger(targets) && targets >= TARGETS.fewest && targets <= TARGETS.most) return targets;
  throw new InputError(`--targets must be a whole number from ${TARGETS.fewest} to ${TARGETS.most}, not ${targets}`);
}

/** The rig and the clips to bake. What is wrong here is wrong with the character's file, whatever the model. */
export function bakeable({ mesh, rig, clips }: Asset, { clip = [] }: BakeOptions): { rig: Rig; chosen: Clip[] } {
  if (!rig) throw new InputError('it has no skeleton; give the rigged character that the model was trained on');
  if (mesh.parts.some(({ morphs }) => morphs.some(({ name }) => name.startsWith(TARGET_PREFIX))))
    throw new InputError('it has baked dynamics already; bake all of its clips at once, from the file that has none');
  const [names, whole] = [[clip].flat(), clips.filter(({ layer }) => !layer)];
  if (!whole.length) throw new InputError('it has no clips to bake; animate it first');
  const unknown = names.find((name) => !whole.some((each) => each.name === name));
  if (unknown === undefined) return { rig, chosen: whole.filter(({ name }) => !names.length || names.includes(name)) };
  const cause = clips.some(({ name }) => name === unknown)
    ? `"${unknown}" is a layer, which takes its cloth from the clip under it`
    : `no clip is named "${unknown}"`;
  throw new InputError(`${cause}; choose from ${whole.map(({ name }) => name).join(', ')}`);
}

function timesOf(clip: Clip): number[] {
  return clip.duration > 0 ? evenTimes(clip, Math.max(1, Math.round(clip.duration * RATE))) : [0];
}

/**
 * Targets, and each one's weight in each frame. Some engines clamp weights to 0..1, so each component runs from its
 * least to its most, and the first target, which is always wholly on, holds the mean and all of those least.
 */
function compress(
  frames: readonly Frame[],
  vertices: number,
  count: number,
): { shapes: Changes[]; weights: number[][] } {
  const stride = Math.ceil(vertices / SAMPLED_VERTICES);
  const sample = range(Math.ceil(vertices / stride)).map((at) => at * stride);
  const curves = principalCurves(
    frames.map((frame) => Float64Array.from(pickValues(frame(stride).positions, sample))),
    count,
  );
  const spans = curves.map((curve, target) => {
    const [least, most] = [curve.reduce((a, b) => Math.min(a, b)), curve.reduce((a, b) => Math.max(a, b))];
    return { least, span: target ? most - least : 0 };
  });
  const shapes = curves.map(() => ({
    positions: new Float32Array(3 * vertices),
    normals: new Float32Array(3 * vertices),
  }));
  frames.forEach((frame, at) => {
    const { positions, normals } = frame();
    const base = sum(curves.map((curve, target) => spans[target].least * curve[at]));
    shapes.forEach((shape, target) => {
      const factor = target ? spans[target].span * curves[target][at] : base;
      addScaled(shape.positions, positions, factor);
      addScaled(shape.normals, normals, factor);
    });
  });
  const weights = frames.map((_, at) =>
    spans.map(({ least, span }, target) => (target ? (curves[target][at] - least) / span : 1)),
  );
  return { shapes, weights };
}

function measure(offsets: Float32Array, millimetres: number): Millimetres {
  let [total, most] = [0, 0];
  for (let at = 0; at < offsets.length; at += 3) {
    const squared = offsets[at] ** 2 + offsets[at + 1] ** 2 + offsets[at + 2] ** 2;
    [total, most] = [total + squared, Math.max(most, squared)];
  }
  return { rms: millimetres * Math.sqrt((3 * total) / offsets.length), most: millimetres * Math.sqrt(most) };
}

function together(measures: readonly Millimetres[]): Millimetres {
  return {
    rms: Math.sqrt(sum(measures.map(({ rms }) => rms ** 2)) / measures.length),
    most: measures.reduce((worst, { most }) => Math.max(worst, most), 0),
  };
}

/** `millimetres` are those in one of the file's units. */
function errorsOf(
  frames: readonly Frame[],
  weights: readonly number[][],
  shapes: readonly Changes[],
  millimetres: number,
): Pick<BakedClip, 'movement' | 'error'> {
  const measures = frames.map((frame, key) => {
    const { positions } = frame();
    const movement = measure(positions, millimetres);
    for (const [target, shape] of shapes.entries()) addScaled(positions, shape.positions, -weights[key][target]);
    return { movement, error: measure(positions, millimetres) };
  });
  return {
    movement: together(measures.map(({ movement }) => movement)),
    error: together(measures.map(({ error }) => error)),
  };
}

/** A part has one track for all of its morphs, so those that the clip drove already keep their keys in it. */
function withWeights(clip: Clip, { parts }: Mesh, names: readonly string[], weights: readonly number[][]): Clip {
  const baked = { times: Float32Array.from(timesOf(clip)), values: Float32Array.from(weights.flat()) };
  const morphTracks = parts.flatMap(({ morphs }, part): MorphTrack[] => {
    const own = clip.morphTracks.find((track) => track.part === part);
    const targets = morphs.map(({ name }) => names.indexOf(name));
    if (targets.every((target) => target < 0)) return own ? [own] : [];
    const times = Float32Array.from(new Set([...baked.times, ...(own?.times ?? [])])).sort();
    const rows = Array.from(times, (time) => {
      const [cloth, others] = [sampleKeys({ ...baked, interpolation: 'linear' }, time), own && sampleKeys(own, time)];
      return morphs.map(({ weight }, at) => cloth[targets[at]] ?? others?.[at] ?? weight);
    });
    return [{ part, times, values: Float32Array.from(rows.flat()), interpolation: 'linear' }];
  });
  return { ...clip, morphTracks };
}

/** The skeleton, the skin and every bone's tracks stay as they are. A model of another character is an `InputError`. */
export function bakeDynamicsInto(
  asset: Asset,
  model: GeometryModel,
  options: BakeOptions = {},
): BakeReport & { asset: Asset } {
  const [count, { rig, chosen }] = [checkTargets(options.targets), bakeable(asset, options)];
  const [reader, geometry] = [new ClipReader(model, rig.skeleton), new DynamicGeometry(model)];
  const transfer = new ClothTransfer(model.template, asset.mesh, rig.skin, reader.binding.toModel);
  const { vertices } = transfer;
  if (!vertices.length) throw new InputError('its template has no loose cloth, so there is nothing to bake');

  const takes = chosen.map((clip) => {
    const playback = { ...clip, poseAt: (time: number) => samplePose(rig.skeleton, clip, time) };
    const frames = timesOf(clip).map((time): Frame => {
      const { positions } = geometry.deform(reader.windowAt(playback, time));
      return (stride) => transfer.changesFor(positions, reader.movesOf(playback.poseAt(time)), stride);
    });
    return clip.loop ? frames.with(-1, frames[0]) : frames;
  });
  const { shapes, weights } = compress(takes.flat(), vertices.length, count);
  const takeWeights = takes.map(({ length }) => weights.splice(0, length));

  const targets = shapes.map((_, target) => `${TARGET_PREFIX}${target}`);
  const spread = (values: Float32Array): Float32Array => {
    const all = new Float32Array(asset.mesh.positions.length);
    for (const [at, vertex] of vertices.entries()) vec3.write(all, vertex, vec3.read(values, at));
    return all;
  };
  const shaped = withMorphs(
    asset,
    shapes.map(({ positions, normals }, at) => ({
      name: targets[at],
      positions: spread(positions),
      normals: spread(normals),
    })),
  );
  const clips = shaped.clips.map((clip, at) => {
    const own = takeWeights[chosen.indexOf(asset.clips[at])];
    return own ? withWeights(clip, shaped.mesh, targets, own) : clip;
  });
  const millimetres = 1000 * vec3.length(mat4.column(reader.binding.toModel, 0));
  return {
    asset: { ...shaped, clips },
    targets,
    vertices: vertices.length,
    clips: chosen.map(({ name }, at) => ({
      name,
      keys: takes[at].length,
      ...errorsOf(takes[at], takeWeights[at], shapes, millimetres),
    })),
  };
}

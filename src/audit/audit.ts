// Measures every frame of a character's clips, and says what a viewer would notice.
import { inlinePool, type Pool, type Task } from '../kernels/pool.js';
import { minBy, range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { type BodyMap, limbsOf } from '../model/body.js';
import type { Asset } from '../model/character.js';
import { type Clip, overBase, samplePose } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import { type Surface, triangleCount } from '../model/mesh.js';
import { poseShapeBones } from '../model/smpl.js';
import { lastingOverhang, overhang, SUPPORT_HEIGHT } from './balance.js';
import { faultsOf, limitsFor } from './checks.js';
import { ContinuityMeter } from './continuity.js';
import { scoreExtremePoses } from './extreme-poses.js';
import { FootMeter } from './footwork.js';
import { frameTimes } from './frames.js';
import { centreOfMass } from './mass.js';
import { measureQuality } from './quality.js';
import { type Audit, type ClipAudit, rounded, type Skinning } from './report.js';
import { SkinMeter, skinReadings } from './skin-meter.js';
import { REFERENCE_SIZE, type Subject, subjectOf } from './subject.js';

export interface AuditOptions {
  /** The roles of an upright body's bones. Without it, regions and feet come from the skeleton's branches. */
  body?: BodyMap;
  /** By default all work is done on the calling thread. */
  pool?: Pool;
  /** The asset's own by default. */
  clips?: readonly Clip[];
  /** The surface that the mesh was repaired or reduced from. */
  source?: Surface;
}

/** Builds the meters once, for any number of clips. */
function clipAuditor(subject: Subject): (clip: Clip) => ClipAudit {
  const { rig, regions, scale, floor } = subject;
  const [skinMeter, footMeter] = [new SkinMeter(subject), new FootMeter(subject)];
  const [continuityMeter, centreIn] = [new ContinuityMeter(subject), centreOfMass(subject)];

  return (clip) => {
    const { name, duration, loop } = clip;
    const times = frameTimes(clip);
    const poses = times.map((time) => samplePose(rig.skeleton, clip, time));
    const drift = vec3.sub(centreIn(poses[poses.length - 1]), centreIn(poses[0]));
    const { ground, feet, motion, stands, ownCourse } = footMeter.measure(clip, drift);
    const supportHeight = stands && floor !== undefined && feet.length ? floor + SUPPORT_HEIGHT * scale : undefined;
    const overhangs: number[] = [];
    const samples = skinMeter.measure(poses, (positions, pose) => {
      if (supportHeight !== undefined) overhangs.push(overhang(positions, supportHeight, centreIn(pose)));
    });
    const skinUnder = (skinning: Skinning): ClipAudit['skin'][Skinning] =>
      skinReadings(samples[skinning], times, regions.names);
    const balance = overhangs.length ? lastingOverhang(overhangs, times, loop) : undefined;
    return rounded({
      name,
      duration,
      loop,
      frames: times.length,
      ground,
      feet,
      skin: { linear: skinUnder('linear'), 'dual-quaternion': skinUnder('dual-quaternion') },
      motion: { ...continuityMeter.measure(clip, ownCourse), ...motion, balance },
    });
  };
}

export const auditClipsTask: Task<{ subject: Subject; clips: Clip[] }, ClipAudit[]> = {
  name: 'audit-clips',
  run: ({ subject, clips }) => clips.map(clipAuditor(subject)),
};

/** Gives each clip, longest first, to the worker with the fewest frames so far. */
async function auditClips(subject: Subject, clips: readonly Clip[], pool: Pool): Promise<ClipAudit[]> {
  const frames = clips.map((clip) => frameTimes(clip).length);
  const lanes = range(Math.min(pool.size, clips.length)).map(() => ({ frames: 0, picks: [] as number[] }));
  for (const pick of range(clips.length).sort((a, b) => frames[b] - frames[a])) {
    const lane = minBy(lanes, (each) => each.frames) ?? lanes[0];
    lane.frames += frames[pick];
    lane.picks.push(pick);
  }
  const audits: ClipAudit[] = [];
  await Promise.all(
    lanes.map(async ({ picks }) => {
      const results = await pool.run(auditClipsTask, { subject, clips: picks.map((pick) => clips[pick]) });
      for (const [at, pick] of picks.entries()) audits[pick] = results[at];
    }),
  );
  return audits;
}

function checkKeys({ name, duration, tracks }: Clip): void {
  const finite = tracks.every(({ times, values }) => times.every(Number.isFinite) && values.every(Number.isFinite));
  if (!finite || !(duration >= 0 && duration < Infinity))
    throw new InputError(`the clip "${name}" has keys that are not finite numbers; export it again`);
}

function morphWarnings(asset: Asset, clips: readonly Clip[]): string[] {
  const morphing = clips.filter(({ morphTracks }) => morphTracks.length);
  if (morphing.length && poseShapeBones(asset)) return ["the skin was audited without SMPL's pose blend shapes"];
  return morphing.map(({ name }) => `the clip "${name}" was audited without its morph animation`);
}

function warningsOf({ floor, regions }: Subject, clips: readonly Clip[], body?: BodyMap): string[] {
  const warnings: string[] = [];
  // Neither clips nor feet are missed in a body that is known to have no legs.
  if (body && !limbsOf(body, 'leg').length) return warnings;
  if (!clips.length) warnings.push('there are no clips, so no motion was audited');
  else if (floor === undefined)
    warnings.push('the body does not rest on Y = 0, so the floor, its feet and its balance were not audited');
  else if (!regions.feet.length) warnings.push('no feet were found, so footwork and balance were not audited');
  return warnings;
}

/** Audits any rigged asset that has Y up. The result does not depend on the pool's size. */
export async function auditCharacter(asset: Asset, options: AuditOptions = {}): Promise<Audit> {
  const { body, pool = inlinePool, clips = asset.clips } = options;
  const subject = subjectOf(asset, body);
  const { surface, rig, regions, scale, floor } = subject;
  clips.forEach(checkKeys);
  const layered = clips.map((clip) => overBase(clip, asset.clips.length ? asset.clips : clips));
  // This thread measures the model while the workers measure the clips.
  const [audits, model] = await Promise.all([
    auditClips(subject, layered, pool),
    new Promise((start) => setTimeout(start)).then(() => measureQuality(asset.mesh, scale, options.source)),
  ]);
  const limits = rounded(limitsFor(scale));
  const faults = audits.flatMap((clip) => faultsOf(clip, limits));
  return rounded({
    version: 1,
    passed: faults.length === 0,
    size: scale * REFERENCE_SIZE,
    triangles: triangleCount(surface),
    floor: floor ?? null,
    regions: regions.names,
    feet: regions.feet.map((foot) => regions.names[foot]),
    limits,
    faults,
    warnings: [...morphWarnings(asset, clips), ...warningsOf(subject, clips, body)],
    model,
    clips: audits,
    poses: body?.plan === 'humanoid' ? scoreExtremePoses(surface, rig.skeleton, rig.skin, body) : [],
  });
}

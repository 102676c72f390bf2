// What a pose does to the skin, region by region, and the worst of that over a clip.

import { faceAreas } from '../geometry/topology.js';
import { placesUnder } from '../math/bounds.js';
import { sum } from '../math/scalar.js';
import { batchesOf, lazily } from '../math/sequence.js';
import type { Pose } from '../model/skeleton.js';
import { Skinner } from '../model/skinning.js';
import { ContactMeter, type Contacts } from './contacts.js';
import { DistortionMeter } from './distortion.js';
import { POSES_AT_ONCE } from './face-tree.js';
import { areJoined } from './regions.js';
import type { SkinCheck, Skinning, SkinReading } from './report.js';
import type { Subject } from './subject.js';

/** One measure in one pose. */
interface Sample {
  /** The sum of `byRegion` for an area or a length, and the largest for a depth. */
  value: number;
  byRegion: Float64Array;
  faces?: number;
  into?: number;
}

export type SkinSamples = Partial<Record<SkinCheck, Sample>>;

type Visit = (positions: Float32Array, pose: Pose) => void;

/** A value under this, a share or a length, is the rounding of 32-bit positions. */
const NOISE = 1e-5;

export class SkinMeter {
  readonly skinner: Skinner;
  readonly distortion: DistortionMeter;
  readonly contacts: ContactMeter;
  /** Each face's share of the whole area at rest. A count of faces would say more of eyelashes than of a thigh. */
  private readonly shares: Float32Array;

  constructor(private readonly subject: Subject) {
    const { surface, rig, regions } = subject;
    this.skinner = new Skinner({ positions: surface.positions }, rig.skin, rig.skeleton);
    this.distortion = new DistortionMeter(surface);
    this.contacts = new ContactMeter(surface, rig.skin, regions.ofBone);
    const areas = faceAreas(surface);
    const total = sum(areas);
    this.shares = areas.map((area) => area / total);
  }

  /** The samples of each pose. `visit` is shown its linearly skinned positions in passing. */
  measure(poses: readonly Pose[], visit?: Visit): Record<Skinning, SkinSamples[]> {
    const samples: Record<Skinning, SkinSamples[]> = { linear: [], 'dual-quaternion': [] };
    for (const some of batchesOf(poses, POSES_AT_ONCE)) {
      samples.linear.push(...this.samplesOf(some, 'linear', visit));
      samples['dual-quaternion'].push(...this.samplesOf(some, 'dual-quaternion'));
    }
    return samples;
  }

  /** Dual quaternion skinning must follow the linear skinning of the same poses. */
  private samplesOf(poses: readonly Pose[], skinning: Skinning, visit?: Visit): SkinSamples[] {
    const { floor } = this.subject;
    const shapes: { distortion: SkinSamples; floor?: Sample }[] = [];
    const posed = lazily(poses, (pose) => {
      const { positions } = this.skinner.deform(pose, skinning);
      shapes.push({
        distortion: this.distortionOf(positions),
        floor: floor === undefined ? undefined : this.depthUnder(floor, positions),
      });
      visit?.(positions, pose);
      return positions;
    });
    const found = skinning === 'linear' ? this.contacts.measureTogether(posed) : this.contacts.measureVariants(posed);
    return found.map((contacts, at) => ({
      ...shapes[at].distortion,
      ...this.contactsOf(contacts),
      ...(shapes[at].floor && { floor: shapes[at].floor }),
    }));
  }

  private empty(): Sample {
    return { value: 0, byRegion: new Float64Array(this.subject.regions.names.length) };
  }

  private distortionOf(positions: Float32Array): SkinSamples {
    const { crushed, stretched, sheared } = this.distortion.measure(positions);
    const sampleOf = (faces: number[]): Sample => {
      const { byRegion } = this.empty();
      for (const face of faces) byRegion[this.contacts.faceRegions[face]] += this.shares[face];
      return { value: sum(byRegion), byRegion, faces: faces.length };
    };
    const { folding = [] } = this.subject.regions;
    const ungathered = (faces: number[]): number[] =>
      folding.length ? faces.filter((face) => !folding.includes(this.contacts.faceRegions[face])) : faces;
    return {
      crushed: sampleOf(ungathered(crushed)),
      stretched: sampleOf(stretched),
      sheared: sampleOf(ungathered(sheared)),
    };
  }

  private contactsOf({ crossing, lengths, penetrations }: Contacts): SkinSamples {
    const [penetration, fold] = [this.empty(), this.empty()];
    for (const { region, into, depth } of penetrations) {
      const sample = areJoined(this.subject.regions, region, into) ? fold : penetration;
      sample.byRegion[region] = Math.max(sample.byRegion[region], depth);
      if (depth > sample.value) Object.assign(sample, { value: depth, into });
    }
    const byRegion = lengths.map((length, region) => (this.subject.regions.folding?.includes(region) ? 0 : length));
    return { crossing: { value: sum(byRegion), byRegion, faces: crossing.length }, penetration, fold };
  }

  private depthUnder(floor: number, positions: Float32Array): Sample {
    const { byRegion } = this.empty();
    const { vertexRegions } = this.contacts;
    for (const at of placesUnder(positions, floor)) {
      const region = vertexRegions[at / 3];
      byRegion[region] = Math.max(byRegion[region], floor - positions[at + 1]);
    }
    return { value: Math.max(...byRegion), byRegion };
  }
}

function readingOf(samples: Sample[], times: readonly number[], names: readonly string[]): SkinReading {
  const frame = samples.reduce((best, { value }, at) => (value > samples[best].value ? at : best), 0);
  const { value, byRegion, faces, into } = samples[frame];
  if (value < NOISE) return { value: 0 };
  const peaks = names.map((name, region): [string, number] => [
    name,
    samples.reduce((most, sample) => Math.max(most, sample.byRegion[region]), 0),
  ]);
  return {
    value,
    time: times[frame],
    region: names[byRegion.indexOf(Math.max(...byRegion))],
    into: into === undefined ? undefined : names[into],
    mean: sum(samples.map((sample) => sample.value)) / samples.length,
    faces,
    regions: Object.fromEntries(peaks.filter(([, peak]) => peak >= NOISE)),
  };
}

/** Each measure's worst over the frames of a clip. */
export function skinReadings(
  frames: readonly SkinSamples[],
  times: readonly number[],
  names: readonly string[],
): Partial<Record<SkinCheck, SkinReading>> {
  const checks = Object.keys(frames[0]) as SkinCheck[];
  const samplesOf = (check: SkinCheck): Sample[] => frames.flatMap((frame) => frame[check] ?? []);
  return Object.fromEntries(checks.map((check) => [check, readingOf(samplesOf(check), times, names)]));
}

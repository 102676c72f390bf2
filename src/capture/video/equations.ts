// One frame's wishes about a lay figure, as linear equations in the steps of its channels.
import type { BandedSystem } from '../../math/banded.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { LASTING_NAMES, type Lasting, type LastingName, lastingChannel, POSE, POSE_CHANNELS } from './channels.js';
import { type LayFigure, NO_LINK, type PlacedLink } from './lay-figure.js';

const CHANNEL_COUNT = POSE_CHANNELS.length + LASTING_NAMES.length;
/** In deviations: a wish that is missed by more than this counts for less and less, by Cauchy's loss. */
const OUTLYING = 2;

/** The weight of a squared miss. `softness` is the miss, in deviations, at which it is halved. */
export function robustWeight(miss: number, deviation: number, softness = OUTLYING): number {
  return 1 / (deviation * deviation + (miss / softness) ** 2);
}

/** A lay figure in one pose before the camera. The picture is measured in metres from its middle, with Y up. */
export class Shown {
  readonly links: PlacedLink[];
  readonly zoom: number;

  constructor(
    readonly figure: LayFigure,
    readonly pose: Float64Array,
    readonly lasting: Lasting,
  ) {
    this.links = figure.place(pose, lasting);
    this.zoom = Math.exp(pose[POSE.zoom]);
  }

  /** Where a point in the camera's axes shows, and how much larger for being nearer than the hips. */
  project([x, y, z]: Vec3): Vec3 {
    const { pose, zoom } = this;
    const gain = 1 / (1 - this.lasting.nearness * zoom * z);
    return [gain * (pose[POSE.across] + zoom * x), gain * (pose[POSE.up] + zoom * y), gain];
  }

  /** From the hips to the lens. */
  towardEye(): Vec3 {
    const { pose, lasting } = this;
    return vec3.normalize([-lasting.nearness * pose[POSE.across], -lasting.nearness * pose[POSE.up], 1]);
  }

  eyeInRoom(): Vec3 {
    return quat.rotate(quat.invert(this.links[this.figure.room].turn), this.towardEye());
  }

  fromRoom(vector: Vec3): Vec3 {
    return quat.rotate(this.links[this.figure.room].turn, vector);
  }

  /** A link's joint in the room's axes, from the hips. */
  inRoom(link: number): Vec3 {
    return quat.rotate(quat.invert(this.links[this.figure.room].turn), this.links[link].position);
  }

  turnInRoom(link: number): quat.Quat {
    return quat.multiply(quat.invert(this.links[this.figure.room].turn), this.links[link].turn);
  }
}

/** A wish is built from slopes, and then stated with the miss that they are to make good. */
export class Equations {
  private readonly slopes = new Float64Array(CHANNEL_COUNT);
  private readonly unknowns = new Int32Array(CHANNEL_COUNT);
  private readonly packed = new Float64Array(CHANNEL_COUNT);
  /** For each lasting channel, its unknown in the system, or -1 if it is held. */
  private readonly lastingUnknowns: number[];
  /** The unknown of the frame's first channel. */
  first = 0;

  /** `loose` are the lasting channels that may change, in their own order. */
  constructor(
    private readonly system: BandedSystem,
    loose: readonly LastingName[],
  ) {
    this.lastingUnknowns = LASTING_NAMES.map((name) => (loose.includes(name) ? system.size + loose.indexOf(name) : -1));
  }

  channel(channel: number, slope = 1): this {
    this.slopes[channel] += slope;
    return this;
  }

  /** How far a point that rides on a link moves along a direction. Links from `fixed` upwards are left out. */
  point({ links }: Shown, link: number, [x, y, z]: Vec3, [u, v, w]: Vec3, fixed = NO_LINK): this {
    const { slopes } = this;
    for (let at = link; at !== fixed; at = links[at].parent) {
      const { position, turns, stretches } = links[at];
      const dx = x - position[0];
      const dy = y - position[1];
      const dz = z - position[2];
      for (const { channel, vector } of turns)
        slopes[channel] +=
          vector[0] * (dy * w - dz * v) + vector[1] * (dz * u - dx * w) + vector[2] * (dx * v - dy * u);
      for (const { channel, vector } of stretches) slopes[channel] += vector[0] * u + vector[1] * v + vector[2] * w;
    }
    return this;
  }

  /** How far a link's joint moves along a direction of the room. */
  inRoom(shown: Shown, link: number, direction: Vec3): this {
    return this.point(shown, link, shown.links[link].position, shown.fromRoom(direction), shown.figure.room);
  }

  /** How far a point that rides on a link moves in the picture, along the direction (`u`, `v`). */
  inPicture(shown: Shown, link: number, point: Vec3, u: number, v: number): this {
    const { zoom, lasting } = shown;
    const [x, y, gain] = shown.project(point);
    const outward = (u * x + v * y) * gain * zoom;
    const direction: Vec3 = [u * gain * zoom, v * gain * zoom, outward * lasting.nearness];
    this.channel(POSE.across, u * gain).channel(POSE.up, v * gain);
    this.channel(POSE.zoom, vec3.dot(direction, point)).channel(lastingChannel('nearness'), outward * point[2]);
    return this.point(shown, link, point, direction);
  }

  /** `miss` is what is wanted less what there is. */
  wish(miss: number, weight: number): void {
    const { slopes, unknowns, packed } = this;
    let count = 0;
    for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
      if (slopes[channel] === 0) continue;
      const lasting = channel - POSE_CHANNELS.length;
      unknowns[count] = lasting < 0 ? this.first + channel : this.lastingUnknowns[lasting];
      packed[count] = slopes[channel];
      slopes[channel] = 0;
      if (unknowns[count] >= 0) count++;
    }
    this.system.add(unknowns, packed, count, miss, weight);
  }
}

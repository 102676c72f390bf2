// Follows one person through the frames of a camera.
import type { Vec3 } from '../math/vec3.js';
import { SIDES, type Side } from '../model/body.js';
import type { RgbaImage } from '../model/material.js';
import { type BodyLandmarks, findBodyLandmarks, trackBody } from './body-landmarks.js';
import type { Crop } from './crop.js';
import { trackFace } from './face-landmarks.js';
import { type HandLandmarks, readHand } from './hand-landmarks.js';
import type { Networks } from './networks.js';

export type SeenBody = Pick<BodyLandmarks, 'points' | 'world' | 'visibility'>;
export type SeenHands = Partial<Record<Side, HandLandmarks>>;

/** What one frame shows, as the camera gives it: not mirrored. What was not found is left out. */
export interface Observation {
  /** Pixels. */
  width: number;
  height: number;
  body?: SeenBody;
  /** As `trackFace` gives it. */
  face?: Vec3[];
  hands?: SeenHands;
}

/** In its sides, or in radians: a crop that would move less than this is kept, since its own jitter shakes every point. */
const SAME_CROP = 0.04;

function isSameCrop(one: Crop, other: Crop): boolean {
  const shift = Math.max(Math.hypot(one.x - other.x, one.y - other.y), Math.abs(one.side - other.side)) / one.side;
  return Math.max(shift, Math.abs((one.angle ?? 0) - (other.angle ?? 0))) < SAME_CROP;
}

/** Hands are read by a call of their own, so that another thread's tracker can take them. */
export class Tracker {
  private crop?: Crop;
  private face?: Vec3[];
  private readonly hands: SeenHands = {};

  constructor(private readonly networks: Networks) {}

  async read(image: RgbaImage, wantsFace: boolean): Promise<Observation> {
    const { networks, crop } = this;
    const body = await (crop ? trackBody(image, crop, networks) : findBodyLandmarks(image, networks));
    this.crop = body && (isSameCrop(body.crop, body.nextCrop) ? body.crop : body.nextCrop);
    this.face = body && wantsFace ? await trackFace(image, body, networks, this.face) : undefined;
    return {
      width: image.width,
      height: image.height,
      body: body && { points: body.points, world: body.world, visibility: body.visibility },
      face: this.face,
    };
  }

  async readHands(image: RgbaImage, body: SeenBody): Promise<SeenHands> {
    for (const side of SIDES) this.hands[side] = await readHand(image, body, side, this.networks, this.hands[side]);
    return { ...this.hands };
  }
}

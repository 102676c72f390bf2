// Where a figure's limbs and head lie in its picture. Points have Y down and no Z, and its left is the picture's right.
import type { Vec3 } from '../../math/vec3.js';
import type { Side } from '../../model/body.js';

export interface LimbLine {
  /** From the shoulder to the fingertips, or from the hip to the ankle. */
  line: Vec3[];
  /** How far along it the elbow or knee lies, and the wrist or ankle. */
  middle: number;
  end: number;
  /** About half its width, for where the outline does not tell. */
  radius: number;
}

export interface HeadSpot {
  /** The middle of the neck, where the head leaves it. */
  neck: Vec3;
  /** Of the skull, without ears, hats and loose hair. */
  centre: Vec3;
  radius: number;
  /** Between the eyes, if the body model read them. */
  eyes?: Vec3;
  /** Radians by which it is turned to the picture's right. */
  turn: number;
  /** Whether it has a person's shape and hair, and is not some creature's or a cartoon's ball. */
  isPerson: boolean;
}

export interface Pose {
  source: 'landmarks' | 'outline';
  arms: Record<Side, LimbLine>;
  legs: Record<Side, LimbLine>;
  /** A figure whose face is on its trunk has none. */
  head?: HeadSpot;
  /** False where nothing shows that it has two legs. */
  areLegsParted: boolean;
  warnings: string[];
}

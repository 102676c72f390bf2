// Blinking, expressions and gaze.
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { Manifest } from '../formats/manifest.js';
import { clamp, DEGREE, easeShare, lerp, smoothstep } from '../math/scalar.js';
import type { Model } from './model.js';
import { approach } from './step.js';

export interface Face {
  /** The names that the manifest lists. A character with no face has none. */
  readonly shapes: readonly string[];
  /** Whether it blinks by itself. */
  blinks: boolean;
  /** A point in the world for the eyes to follow, such as `camera.position`. */
  lookAt: Vector3 | null;
  /** Eases a shape, or any other morph of the model, to a weight from 0 to 1. */
  set(name: string, weight: number, seconds?: number): void;
}

/** A bone, and an axis of model space at rest in its parent's space. */
interface Pivot {
  bone: Object3D;
  axis: Vector3;
}

/** Seconds: lids shut faster than they open, and people blink every few. */
const BLINK = { shutting: 0.07, shut: 0.03, opening: 0.14, soonest: 2, latest: 6 };
const LIDS = ['eyeBlinkLeft', 'eyeBlinkRight'];
const EASING_SECONDS = 0.15;
/** That of the shape `jawOpen`. */
const JAW_ANGLE = 15 * DEGREE;
/** How far an eye turns, the angle beyond which it gives up on what is behind it, and the seconds that it lags. */
const GAZE = { most: 22 * DEGREE, lost: 90 * DEGREE, lag: 0.04 };

const [toParent, way, turn, goal] = [new Matrix4(), new Vector3(), new Quaternion(), new Quaternion()];

const inParentOf = ({ parent }: Object3D): Matrix4 => (parent ? toParent.copy(parent.matrixWorld) : toParent).invert();

export class FaceRig implements Face {
  readonly shapes: string[];
  blinks = true;
  lookAt: Vector3 | null = null;
  private readonly morphs: Record<string, string[]>;
  private readonly weights = new Map<string, { now: number; goal: number; rate: number }>();
  private readonly jaw?: Pivot;
  private readonly eyes: (Pivot & { gaze: Quaternion })[];
  /** Seconds since the last blink began. It is negative before one. */
  private sinceBlink = -lerp(BLINK.opening, BLINK.latest, Math.random());

  /** The model must be at rest. */
  constructor(
    private readonly model: Model,
    { face }: Manifest,
  ) {
    const pivot = (name: string, axis: Vector3): Pivot => {
      const bone = model.bone(name);
      return { bone, axis: axis.transformDirection(inParentOf(bone)) };
    };
    this.morphs = face?.shapes ?? {};
    // The morph and the bone do the same, so the bone is for a face that lacks the morph.
    if (face?.jaw && !this.morphs.jawOpen) this.jaw = pivot(face.jaw, new Vector3(1, 0, 0));
    this.shapes = [...Object.keys(this.morphs), ...(this.jaw ? ['jawOpen'] : [])];
    this.eyes = [face?.leftEye, face?.rightEye].flatMap((name) =>
      name ? [{ ...pivot(name, new Vector3(0, 0, 1)), gaze: new Quaternion() }] : [],
    );
  }

  set(name: string, weight: number, seconds = EASING_SECONDS): void {
    if (!this.shapes.includes(name) && !this.model.hasMorph(name))
      throw new Error(`the face has no shape named "${name}"; it has ${this.shapes.join(', ') || 'none'}`);
    if (Number.isNaN(Number(weight))) throw new Error(`the weight of "${name}" must be from 0 to 1, and is ${weight}`);
    const goal = clamp(weight, 0, 1);
    const now = seconds > 0 ? this.weightOf(name) : goal;
    if (seconds > 0 && this.weights.get(name)?.goal === goal) return;
    this.weights.set(name, { now, goal, rate: seconds > 0 ? Math.abs(goal - now) / seconds : 0 });
  }

  /** Adds the face to the model as it is posed in the world. */
  apply(seconds: number): void {
    for (const [name, weight] of this.weights) {
      weight.now = approach(weight.now, weight.goal, weight.rate * seconds);
      this.show(name, weight.now);
    }
    this.blink(seconds);
    for (const eye of this.eyes) this.aimEye(eye, seconds);
    if (!this.jaw) return;
    this.jaw.bone.quaternion.premultiply(turn.setFromAxisAngle(this.jaw.axis, JAW_ANGLE * this.weightOf('jawOpen')));
    this.jaw.bone.updateMatrixWorld(true);
  }

  private weightOf(name: string): number {
    return this.weights.get(name)?.now ?? 0;
  }

  private show(name: string, weight: number): void {
    for (const morph of this.morphs[name] ?? [name]) this.model.addMorph(morph, weight);
  }

  /** Each lid closes by what is left of its way, so that a wink and a blink do not add up. */
  private blink(seconds: number): void {
    const { shutting, shut, opening, soonest, latest } = BLINK;
    const end = shutting + shut + opening;
    this.sinceBlink += seconds;
    if (this.sinceBlink > end) this.sinceBlink = -lerp(soonest, latest, Math.random());
    if (!this.blinks) return;
    const closed = smoothstep(0, shutting, this.sinceBlink) * smoothstep(end, shutting + shut, this.sinceBlink);
    for (const lid of LIDS.every((name) => this.morphs[name]) ? LIDS : ['blink'])
      if (this.morphs[lid]) this.show(lid, closed * Math.max(0, 1 - this.weightOf(lid) - this.weightOf('blink')));
  }

  private aimEye({ bone, axis, gaze }: Pivot & { gaze: Quaternion }, seconds: number): void {
    goal.identity();
    if (this.lookAt) {
      way.copy(this.lookAt).applyMatrix4(inParentOf(bone)).sub(bone.position).normalize();
      if (way.angleTo(axis) < GAZE.lost) goal.rotateTowards(turn.setFromUnitVectors(axis, way), GAZE.most);
    }
    bone.quaternion.premultiply(gaze.slerp(goal, easeShare(seconds, GAZE.lag)));
    bone.updateMatrixWorld(true);
  }
}

// Stands the feet of a pose, which was made for a level floor, on the ground that is really under them.
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { Manifest } from '../formats/manifest.js';
import { clamp, smoothstep } from '../math/scalar.js';
import { type Ground, LEDGE } from './body.js';
import type { Frame } from './locomotion.js';
import { aim, type Model, placeOf } from './model.js';
import { approach, easing } from './step.js';

export interface Leg {
  upper: Object3D;
  lower: Object3D;
  /** It need not hang from `lower`. */
  foot: Object3D;
}

/** A height that follows the ground's: exactly along a slope, and by a ramp over the edge of a stair. */
class Level {
  height = 0;
  private readonly place = new Vector3(Infinity, 0, 0);

  follow(x: number, z: number, height: number, most: number): number {
    const moved = Math.hypot(x - this.place.x, z - this.place.z);
    this.height = approach(this.height, height, STEEPEST * moved + most);
    this.place.set(x, 0, z);
    return this.height;
  }
}

interface Footing extends Leg {
  /** In model space: from the hip to the foot at its longest, and the foot's height at rest. */
  length: number;
  standing: number;
  level: Level;
  /** Metres from the clip's floor up to the ground. */
  rise: number;
  normal: Vector3;
  /** From 1, on the floor, to 0, high in its swing. */
  contact: number;
  /** Where the pose has the foot, in its lower leg's space, and where it should be. */
  ankle: Vector3;
  goal: Matrix4;
}

/** Rise over run. */
const STEEPEST = 1;
/** Body heights a second at which a level follows ground that moves, or a stair. */
const SETTLING = 0.6;
/** Shares of a leg's length: from the ankle to where the toes meet the ground, and the lift that frees a foot. */
const TOES = 0.2;
const SWING = 0.35;
/** A leg is straightened no further than this share of its length, unless its clip does so. */
const STRAIGHTEST = 0.985;
/** The most that the body sinks, as a share of a leg. */
const DEEPEST = 0.5;
/** Seconds: for a sole to take a new slope, and for the body to rise again. */
const LAG = { sole: 0.03, rising: 0.25 };

const UP = new Vector3(0, 1, 0);
const [hip, knee, ankle, goal, along, pole] = Array.from({ length: 6 }, () => new Vector3());
const [own, base, up, ahead] = Array.from({ length: 4 }, () => new Vector3());
const [toModel, local, tilt, noTilt] = [new Matrix4(), new Matrix4(), new Quaternion(), new Quaternion()];

export function legsOf(model: Model, { bones, feet }: Manifest): Leg[] {
  return Object.keys(bones)
    .filter((role) => role.includes('Foot') && feet.includes(bones[role]))
    .map((role) => {
      const [upper, lower, foot] = ['UpperLeg', 'LowerLeg', 'Foot'].map((part) => bones[role.replace('Foot', part)]);
      return { upper: model.bone(upper), lower: model.bone(lower), foot: model.bone(foot) };
    });
}

/** The gentler of the slopes to either side, and none at a crest: so the edge of a stair is no slope. */
function slopeOf(before: number, here: number, after: number, run: number): number {
  const [behind, beyond] = [here - before, after - here];
  return behind * beyond > 0
    ? clamp((Math.sign(beyond) * Math.min(Math.abs(behind), Math.abs(beyond))) / run, -1, 1)
    : 0;
}

export class Feet {
  private readonly legs: Footing[];
  private readonly level = new Level();
  /** Metres by which the body is raised, to ease it over a stair, and lowered, for its legs to reach. */
  private lift = 0;
  private drop = 0;

  /** The model must be at rest. */
  constructor(
    private readonly model: Model,
    private readonly manifest: Manifest,
    private readonly ground: Ground,
  ) {
    this.legs = legsOf(model, manifest).map((leg) => ({
      ...leg,
      length: placeOf(leg.lower, knee).distanceTo(placeOf(leg.upper, hip)) + knee.distanceTo(placeOf(leg.foot, ankle)),
      standing: ankle.y,
      level: new Level(),
      rise: 0,
      normal: UP.clone(),
      contact: 0,
      ankle: new Vector3(),
      goal: new Matrix4(),
    }));
  }

  /** With `seconds`, it feels the ground anew. Without, it takes it to be as it was. */
  apply(frame: Frame, seconds?: number): void {
    const { carrier } = this.model;
    if (frame.footing === 0 && seconds === undefined) return;
    toModel.copy(carrier.matrixWorld).invert();
    up.setFromMatrixColumn(carrier.matrixWorld, 1).normalize();
    for (const leg of this.legs) this.setGoal(leg, frame, seconds);
    if (seconds !== undefined) this.settle(frame, seconds);
    if (frame.footing === 0 || this.legs.length === 0) return;
    carrier.position.y += frame.footing * (this.lift - this.drop);
    carrier.updateMatrixWorld(true);
    for (const leg of this.legs) this.reach(leg);
  }

  private get height(): number {
    return this.manifest.height * this.model.carrier.scale.y;
  }

  private setGoal(leg: Footing, frame: Frame, seconds?: number): void {
    const { matrixWorld } = this.model.carrier;
    own.copy(placeOf(leg.foot, ankle)).applyMatrix4(toModel);
    leg.ankle.copy(ankle).applyMatrix4(local.copy(leg.lower.matrixWorld).invert());
    leg.contact = smoothstep(SWING * leg.length, (SWING * leg.length) / 3, own.y - leg.standing);
    base.set(own.x, 0, own.z).applyMatrix4(matrixWorld);
    if (seconds !== undefined) this.feel(leg, frame, seconds);
    // The foot is turned about the point of the floor under it, and goes with that point to the ground.
    tilt.setFromUnitVectors(up, leg.normal).slerp(noTilt, 1 - frame.footing * leg.contact);
    goal.subVectors(ankle, base).applyQuaternion(tilt).add(base);
    goal.y += frame.footing * leg.rise;
    leg.goal.makeRotationFromQuaternion(tilt).multiply(leg.foot.matrixWorld).setPosition(goal);
  }

  /** Reads the ground round `base`. */
  private feel(leg: Footing, { heading, footing }: Frame, seconds: number): void {
    const [ledge, run] = [LEDGE * this.height, TOES * leg.length * this.model.carrier.scale.y];
    const [sin, cos] = [run * Math.sin(heading), run * Math.cos(heading)];
    // Over a drop or against a wall, a foot stays level with the body.
    const heightAt = (x: number, z: number): number => {
      const height = footing > 0 ? this.ground(base.x + x, base.z + z, base.y + ledge) : base.y;
      return Math.abs(height - base.y) <= ledge ? height : base.y;
    };
    const [here, toes] = [heightAt(0, 0), heightAt(sin, cos)];
    const forwards = slopeOf(heightAt(-sin, -cos), here, toes, run);
    const leftwards = slopeOf(heightAt(-cos, sin), here, heightAt(cos, -sin), run);
    along.set(-leftwards, 1, -forwards).normalize().applyAxisAngle(UP, heading);
    leg.normal.lerp(along, easing(LAG.sole, seconds)).normalize();
    const most = footing < 1 ? Infinity : SETTLING * this.height * seconds;
    leg.rise = leg.level.follow(base.x, base.z, Math.max(here, toes - forwards * run), most) - base.y;
  }

  /** Sinks at once as far as a planted foot needs, and rises slowly, so that a slope is walked at one height. */
  private settle({ position: [x, y, z], footing }: Frame, seconds: number): void {
    const most = footing < 1 ? Infinity : SETTLING * this.height * seconds;
    this.lift = this.level.follow(x, z, y, most) - y;
    const scale = this.model.carrier.scale.y;
    const needs = this.legs.map((leg) => {
      const span = placeOf(leg.upper, hip).distanceTo(placeOf(leg.foot, ankle));
      const reach = Math.max(span, STRAIGHTEST * leg.length * scale);
      along.setFromMatrixPosition(leg.goal).sub(hip);
      const under = Math.sqrt(Math.max(0, reach ** 2 - along.x ** 2 - along.z ** 2));
      return leg.contact * clamp(this.lift - along.y - under, 0, DEEPEST * leg.length * scale);
    });
    this.drop = Math.max(this.drop * (1 - easing(LAG.rising, seconds)), ...needs);
  }

  /** Two bones, with the knee kept in the plane that the clip has it in. Any between it and the foot are held stiff. */
  private reach(leg: Footing): void {
    const { upper, lower, foot } = leg;
    placeOf(upper, hip);
    placeOf(lower, knee);
    ankle.copy(leg.ankle).applyMatrix4(lower.matrixWorld);
    const [thigh, shin] = [hip.distanceTo(knee), knee.distanceTo(ankle)];
    // A leg that is dead straight bends forwards.
    ahead.setFromMatrixColumn(this.model.carrier.matrixWorld, 2).setLength(1e-4 * thigh);
    pole.subVectors(knee, hip).add(ahead).projectOnPlane(own.subVectors(ankle, hip));
    along.setFromMatrixPosition(leg.goal).sub(hip);
    const span = clamp(along.length(), Math.abs(thigh - shin) + 1e-3 * thigh, thigh + shin);
    pole.applyQuaternion(tilt.setFromUnitVectors(own.normalize(), along.normalize())).normalize();
    const down = (span ** 2 + thigh ** 2 - shin ** 2) / (2 * span);
    goal.copy(hip).addScaledVector(along, down);
    aim(upper, knee, goal.addScaledVector(pole, Math.sqrt(Math.max(0, thigh ** 2 - down ** 2))));
    upper.updateMatrixWorld(true);
    aim(lower, ankle.copy(leg.ankle).applyMatrix4(lower.matrixWorld), goal.copy(hip).addScaledVector(along, span));
    lower.updateMatrixWorld(true);
    local.copy((foot.parent ?? foot).matrixWorld).invert();
    local.multiply(leg.goal.setPosition(goal)).decompose(foot.position, foot.quaternion, foot.scale);
    foot.updateMatrixWorld(true);
  }
}

// Keeps the belly, the tail, the head and the wings above the floor, by smoothly raising each only where it must.

import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { limbsOf, sideSign } from '../../model/body.js';
import type { Skinner } from '../../model/skinning.js';
import { lowestOf } from '../planting.js';
import { type Act, smoothNeeds } from './act.js';
import type { Animal } from './animal.js';
import type { Posture } from './posture.js';

/** A part of the body, and how it is raised: by turning a bone about an axis or, with none, by lifting the whole. */
interface Part {
  skin: Skinner;
  /** The least height that it keeps, which is never more than it has at rest. */
  least: number;
  hinge?: { bone: number; axis: Vec3 };
}

const PASSES = 3;
/** How smooth a raising is, as a share of the act. */
const BLUR = 0.07;
/** Shares of the body's size. Skin nearer to a hinge than `lever` is raised as if it were that far. */
const MARGIN = { floor: 0.006, lever: 0.2, enough: 0.0003 };
/** Radians in one pass. */
const MOST_TURN = 0.5;

export class FloorRoom {
  private readonly parts: Part[];

  constructor(private readonly animal: Animal) {
    const { body, tail, neck, legs } = animal;
    const ends = legs.length
      ? [
          { bone: tail[0], axis: vec3.X },
          { bone: neck[0], axis: vec3.scale(vec3.X, -1) },
        ]
      : [];
    const wings = limbsOf(body, 'wing').map(({ upper, side }) => ({
      bone: upper,
      axis: vec3.normalize([1, 0, sideSign(side)]),
    }));
    const hinges = [...ends, ...wings].filter(({ bone }) => bone !== undefined);
    const partOf = (vertices: number[], hinge?: Part['hinge']): Part => ({
      skin: animal.skinOf(vertices),
      least: Math.min(MARGIN.floor * animal.size, animal.boundsOf(vertices).min[1]),
      hinge,
    });
    const others = [...hinges.map(({ bone }) => bone), ...legs.map(({ limb }) => limb.upper)];
    this.parts = [
      partOf(animal.verticesUnder([body.pelvis], others)),
      ...hinges.map((hinge) => partOf(animal.verticesUnder([hinge.bone]), hinge)),
    ];
  }

  /** Changes the postures in place. */
  clear(act: Act, postures: readonly Posture[]): void {
    for (const part of this.parts) {
      for (let pass = 0; pass < PASSES; pass++) {
        const needs = postures.map((posture) => this.needOf(part, posture));
        if (!needs.some(Boolean)) break;
        for (const [key, amount] of smoothNeeds(act, needs, BLUR).entries()) {
          if (part.hinge) postures[key].bend([part.hinge.bone], vec3.scale(part.hinge.axis, amount));
          else postures[key].move([0, amount, 0]);
        }
      }
    }
  }

  private needOf({ skin, least, hinge }: Part, posture: Posture): number {
    const { size } = this.animal;
    const placement = this.animal.placeTrunk(posture);
    const points = skin.positionsIn(placement);
    const depth = least - lowestOf(points);
    if (!(depth > MARGIN.enough * size)) return 0;
    if (!hinge) return depth;
    const [x, , z] = placement.positionOf(hinge.bone);
    let turn = 0;
    for (let at = 0; at < points.length; at += 3) {
      if (points[at + 1] >= least) continue;
      const lever = Math.max(MARGIN.lever * size, Math.hypot(points[at] - x, points[at + 2] - z));
      turn = Math.max(turn, (least - points[at + 1]) / lever);
    }
    return Math.min(turn, MOST_TURN);
  }
}

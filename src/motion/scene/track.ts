// One track of a scene, at any time.
import type { SceneTrack } from '../../formats/scene-file.js';
import { clamp, lerp, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { blendPoses, jointPosition, type Pose, worldMatrices } from '../../model/skeleton.js';
import type { Actor } from './actor.js';
import { type Hold, holdsOf, NO_HOLD } from './footholds.js';
import { withFeetAt } from './reach.js';
import { type Spot, spotBetween, turned } from './spot.js';
import { type Span, spansOf, stepSeconds } from './ticks.js';

/** A character at one time. Its pose is in place, and its spot carries that into the world. */
export interface Moment {
  pose: Pose;
  /** The weights of each part's morphs. */
  morphs: number[][];
  spot: Spot;
}

/** Seconds until its last step ends. */
export function trackSeconds(actor: Actor, { clips }: SceneTrack): number {
  return sum(clips.map((step) => stepSeconds(step, actor.move(step.clip).clip.duration)));
}

export class TrackPlayer {
  private readonly spans: Span[];
  private readonly holds: Hold[][];

  /** `duration` is the scene's. */
  constructor(
    readonly actor: Actor,
    track: SceneTrack,
    duration: number,
  ) {
    this.spans = spansOf(actor, track, duration);
    this.holds = holdsOf(actor, this.spans);
  }

  /** Where it is, and how many metres above its own height its clips may take it. It costs far less than `at`. */
  whereAt(time: number): Spot & { rise: number } {
    const { index, share } = this.find(time);
    const { from, to } = this.spans[index];
    const rise = Math.max(to.playing.move.rise, to.fading?.move.rise ?? 0);
    return { ...spotBetween(from.spot, to.spot, share), rise };
  }

  at(time: number): Moment {
    const { actor } = this;
    const { index, share } = this.find(time);
    const { from, to } = this.spans[index];
    const spot = spotBetween(from.spot, to.spot, share);
    const weight = lerp(from.weight, to.weight, share);
    const [own, earlier = own] = (['playing', 'fading'] as const).flatMap((which) => {
      const [before, after] = [from[which], to[which]];
      if (!before || !after) return [];
      const clock = lerp(before.clock, after.clock, share);
      return [{ pose: before.move.poseAt(clock), morphs: before.move.morphsAt(clock) }];
    });
    const morphs = own.morphs.map((part, at) =>
      part.map((value, morph) => lerp(earlier.morphs[at][morph], value, weight)),
    );
    const pose = earlier === own ? own.pose : blendPoses(earlier.pose, own.pose, weight);
    const [before, after] = [this.holds[index], this.holds[index + 1]];
    const isHeld = [...before, ...after].some((hold) => hold !== NO_HOLD);
    if (!actor.legs.length || (earlier === own && !isHeld)) return { pose, morphs, spot };

    // Blended joints swing a foot in an arc, which may dip under the floor, so the feet are blended in a straight line.
    const [earlierWorlds, ownWorlds] = [earlier, own].map((each) => worldMatrices(actor.rig.skeleton, each.pose));
    const goals = actor.legs.map(({ end }, leg) => {
      const { position, heading } = spotBetween(before[leg], after[leg], share);
      const ankle = vec3.lerp(jointPosition(earlierWorlds, end), jointPosition(ownWorlds, end), weight);
      return { position: vec3.add(ankle, turned(position, -spot.heading)), heading };
    });
    return { pose: withFeetAt(actor, pose, goals), morphs, spot };
  }

  /** The last span that has begun by a time, and how far through it that is. */
  private find(time: number): { index: number; share: number } {
    let [low, high] = [0, this.spans.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.spans[middle].from.time <= time) low = middle;
      else high = middle - 1;
    }
    const { from, to } = this.spans[low];
    return { index: low, share: to.time > from.time ? clamp((time - from.time) / (to.time - from.time), 0, 1) : 0 };
  }
}

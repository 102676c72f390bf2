// One track of a scene, at any time.
import type { SceneStep, SceneTrack } from '../../formats/scene-file.js';
import { clamp, DEGREE, lerp, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { blendPoses, type Pose } from '../../model/skeleton.js';
import type { Actor } from './actor.js';
import { footBetween } from './foot.js';
import { type Footing, footingOf, NO_HOLD } from './footholds.js';
import { withFeetAt } from './reach.js';
import { advanced, type Spot, spotBetween } from './spot.js';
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

/** What some steps come to, wherever they start. */
interface Plan {
  actor: Actor;
  duration: number;
  spans: Span[];
  footing: Footing;
}

/** An editor makes a new player for every change, and most changes leave most tracks' steps alone. */
const plans = new WeakMap<readonly SceneStep[], Plan>();

function planOf(actor: Actor, steps: readonly SceneStep[], duration: number): Plan {
  const known = plans.get(steps);
  if (known?.actor === actor && known.duration === duration) return known;
  const spans = spansOf(actor, steps, duration);
  const plan = { actor, duration, spans, footing: footingOf(actor, spans) };
  plans.set(steps, plan);
  return plan;
}

export class TrackPlayer {
  private readonly start: Spot;
  private readonly spans: Span[];
  private readonly footing: Footing;

  /** `duration` is the scene's. The track's steps must not be changed afterwards. */
  constructor(
    readonly actor: Actor,
    track: SceneTrack,
    duration: number,
  ) {
    ({ spans: this.spans, footing: this.footing } = planOf(actor, track.clips, duration));
    this.start = { position: track.position, heading: track.facing * DEGREE };
  }

  /** Where it is, and how many metres above its own height its clips may take it. It costs far less than `at`. */
  whereAt(time: number): Spot & { rise: number } {
    const { index, share } = this.find(time);
    const { from, to } = this.spans[index];
    const rise = Math.max(to.playing.move.rise, to.fading?.move.rise ?? 0);
    return { ...advanced(this.start, spotBetween(from.spot, to.spot, share)), rise };
  }

  at(time: number): Moment {
    const { actor } = this;
    const { index, share } = this.find(time);
    const { from, to } = this.spans[index];
    const travelled = spotBetween(from.spot, to.spot, share);
    const spot = advanced(this.start, travelled);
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
    const { holds, drops } = this.footing;
    const [before, after, drop] = [holds[index], holds[index + 1], lerp(drops[index], drops[index + 1], share)];
    const isHeld = drop > 0 || [...before, ...after].some((hold) => hold !== NO_HOLD);
    if (!actor.legs.length || (earlier === own && !isHeld)) return { pose, morphs, spot };

    // Blended joints swing a foot in an arc, which may dip under the floor, so the feet are blended in a straight line.
    const shown = actor.feetIn(pose);
    const [earlierFeet, ownFeet] =
      earlier === own ? [shown, shown] : [earlier, own].map((each) => actor.feetIn(each.pose));
    const goals = shown.map((foot, leg): Spot => {
      const { position, heading } = spotBetween(before[leg], after[leg], share);
      const { ankle, lift } = footBetween(earlierFeet[leg], ownFeet[leg], weight);
      const level: Vec3 = [ankle[0], foot.ankle[1] - foot.lift + lift, ankle[2]];
      return { position: vec3.add(level, vec3.yawed(position, -travelled.heading)), heading };
    });
    return { pose: withFeetAt(actor, pose, goals, drop), morphs, spot };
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

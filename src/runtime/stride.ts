// One clock for every gait, so that a change of gait keeps each foot in its place in the stride.
import type { Manifest, ManifestClip } from '../formats/manifest.js';
import { minBy, sum } from '../math/scalar.js';
import { type Goals, Play } from './mix.js';
import { STEP } from './step.js';

export interface Gait {
  /** The clip's name. */
  readonly name: string;
  /** Metres a second at which it plays at its own rate. */
  readonly speed: number;
}

interface Rung extends Gait {
  play: Play;
  /** Strides in the clip: a capture may hold several. */
  strides: number;
  /** Metres in one. */
  length: number;
  /** Strides to add to the clock, to put its feet in step with those of the other gaits. */
  offset: number;
}

/** For bodies whose manifest has no `gaits`. */
const FORWARD_CLIPS = ['crawl', 'walk', 'slither', 'swim', 'row', 'jog', 'run', 'sprint'];
/** Gaits change this share above and below the geometric mean of their speeds. */
const HYSTERESIS = 0.08;
/** Times its own rate: the fastest that the top gait plays. */
const FASTEST = 1.25;
/** Times its own rate: the slowest that the bottom gait plays. Under that, its steps shorten instead. */
const SLOWEST = 0.6;
/** A sideways share of the speed that is too small to step for. */
const DRIFT = 0.02;
/** While a gait fades in, the clock hurries to keep the feet still, but by no more than this factor. */
const HURRY = 2;
const TURN = 2 * Math.PI;

/** For each foot, the middle of each of its contacts, as shares of the clip. */
function midStances({ contacts = [] }: ManifestClip): number[][] {
  return contacts.map((spans) => {
    const middles = spans.map(([from, to]) => (from + to) / 2);
    const [first, last] = [spans[0], spans[spans.length - 1]];
    const isAcrossSeam = spans.length > 1 && first[0] < 1e-3 && last[1] > 1 - 1e-3;
    return isAcrossSeam ? [(last[0] - 1 + first[1]) / 2, ...middles.slice(1, -1)] : middles;
  });
}

/** When each foot is in mid-stance, by the clock. */
function beatsOf({ play, strides, offset }: Rung): (number | undefined)[] {
  return midStances(play.clip).map((middles) => (middles.length ? middles[0] * strides - offset : undefined));
}

/** The first gait is aligned so that the clock reads 0 with its first foot under the body, as it is when standing. */
function rungOf(clip: ManifestClip, scale: number, neighbour?: Rung): Rung {
  const counts = midStances(clip).map((middles) => middles.length);
  const strides = Math.max(1, minBy(counts, (count) => count) ?? 1);
  const speed = (clip.speed ?? 0) * scale;
  const length = (speed * clip.duration) / strides;
  const rung = { name: clip.name, speed, play: new Play(clip, 0, 0), strides, length, offset: 0 };
  const theirs = neighbour ? beatsOf(neighbour) : [0];
  const gaps = beatsOf(rung).flatMap((own, foot) => {
    const other = theirs[foot];
    return own === undefined || other === undefined ? [] : [TURN * (own - other)];
  });
  return { ...rung, offset: Math.atan2(sum(gaps.map(Math.sin)), sum(gaps.map(Math.cos))) / TURN };
}

/** The gaits that go one way, from the slowest. */
export class Ladder {
  readonly rungs: Rung[] = [];
  private at = 0;

  constructor({ clips }: Manifest, names: readonly string[], scale: number, neighbour?: Rung) {
    const usable = clips.filter(({ name, loop, speed }) => names.includes(name) && loop && speed);
    for (const clip of usable.sort((a, b) => (a.speed ?? 0) - (b.speed ?? 0)))
      this.rungs.push(rungOf(clip, scale, this.rungs.at(-1) ?? neighbour));
  }

  /** Metres a second; 0 with no gaits. */
  get top(): number {
    return FASTEST * (this.rungs.at(-1)?.speed ?? 0);
  }

  pick(speed: number): Rung {
    const { rungs } = this;
    const changeAbove = (at: number): number => Math.sqrt(rungs[at].speed * rungs[at + 1].speed);
    while (this.at + 1 < rungs.length && speed > changeAbove(this.at) * (1 + HYSTERESIS)) this.at++;
    while (this.at > 0 && speed < changeAbove(this.at - 1) * (1 - HYSTERESIS)) this.at--;
    return rungs[this.at];
  }
}

export class Stride {
  readonly ahead: Ladder;
  readonly back: Ladder;
  readonly left: Ladder;
  readonly right: Ladder;
  readonly crouched: Ladder;
  /** Strides taken since it last stood still. */
  clock = 0;
  /** From 0, standing, to 1, in whole strides. */
  share = 0;
  private readonly rungs: Rung[];

  constructor(manifest: Manifest, scale: number) {
    this.ahead = new Ladder(manifest, manifest.gaits?.map(({ clip }) => clip) ?? FORWARD_CLIPS, scale);
    const ladder = (...names: string[]): Ladder => new Ladder(manifest, names, scale, this.ahead.rungs[0]);
    this.back = ladder('walk_back', 'jog_back', 'row_back');
    this.left = ladder('strafe_left');
    this.right = ladder('strafe_right');
    this.crouched = ladder('crouch_walk');
    this.rungs = [this.ahead, this.back, this.left, this.right, this.crouched].flatMap(({ rungs }) => rungs);
  }

  /** Seconds in a stride of the slowest gait that is not a crawl: the measure of how nimble the body is. */
  get beat(): number {
    const rung = this.ahead.rungs.find(({ name }) => name !== 'crawl');
    return rung ? rung.length / rung.speed : 1;
  }

  get canStrafe(): boolean {
    return [this.back, this.left, this.right].every(({ top }) => top > 0);
  }

  /** The fastest that it can go along a unit vector of its own space. */
  topSpeed(aside: number, ahead: number): number {
    const [across, along] = [aside > 0 ? this.left : this.right, ahead < 0 ? this.back : this.ahead];
    return 1 / Math.hypot(aside / across.top, ahead / along.top);
  }

  /** The blend of gaits and of `resting` whose feet go at a velocity in the body's own space. */
  goals(aside: number, ahead: number, resting: Play | undefined, forward = this.ahead): Goals {
    const speed = Math.hypot(aside, ahead);
    const ways: [Ladder, number][] =
      this.canStrafe && forward === this.ahead
        ? [
            [ahead < 0 ? this.back : forward, Math.abs(ahead)],
            [aside > 0 ? this.left : this.right, Math.abs(aside)],
          ]
        : [[forward, speed]];
    const parts = ways
      .filter(([ladder, part]) => ladder.top > 0 && part > DRIFT * speed)
      .map(([ladder, part]) => {
        const { play, length } = ladder.pick(speed);
        return { play, cadence: part / length, effort: part / ladder.rungs[0].speed };
      });
    const cadence = sum(parts.map((part) => part.cadence));
    this.share = Math.min(1, sum(parts.map(({ effort }) => effort)) / SLOWEST);
    const goals: Goals = parts.map((part) => [part.play, (this.share * part.cadence) / cadence]);
    return resting ? [...goals, [resting, 1 - this.share]] : goals;
  }

  /** Runs the clock at the rate at which the gaits, as they are now blended, cover `speed`. */
  advance(speed: number): void {
    const weight = sum(this.rungs.map(({ play }) => play.weight));
    const along = (axis: number): number =>
      sum(this.rungs.map(({ play, length }) => play.weight * length * (play.clip.direction?.[axis] ?? 0)));
    // Gaits that oppose each other cancel, in the moment that one fades into the other.
    const least = sum(this.rungs.map(({ play, length }) => play.weight * length)) / HURRY;
    const length = Math.max(least, Math.hypot(along(0), along(1), along(2)));
    if (weight === 0) this.clock = 0;
    else if (this.share > 0) this.clock += (speed * STEP) / (length * Math.max(1, this.share / HURRY / weight));
    for (const { play, offset, strides } of this.rungs)
      play.time = ((this.clock + offset) / strides) * play.clip.duration;
  }
}

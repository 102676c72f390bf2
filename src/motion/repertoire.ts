// The built-in clips, by name.
import { DEGREE } from '../math/scalar.js';
import { Stage } from './action.js';
import type { Figure } from './figure.js';
import { gaitTake } from './gait.js';
import { crouchWalk, type Gait, JOG, JOG_BACK, RUN, SPRINT, strafe, WALK, WALK_BACK } from './gaits.js';
import { fall, jump, land } from './leaping.js';
import { holdWithin } from './limits.js';
import { lowestOf } from './planting.js';
import { crouchIdle, idle, wave } from './standing.js';
import { type MotionStyle, styleGait } from './style.js';
import { samplesOf, type Take } from './take.js';
import { turn } from './turning.js';

/** Skin deeper under the floor than this share of body height shows. */
export const SINKING_LIMIT = 0.002;
/** The shares of a full crouch that are tried in turn. */
const DEPTHS = [1, 0.8, 0.6, 0.45, 0.3];

const TAKES = {
  idle: ({ stage }) => stage.take(idle(stage)),
  walk: (own) => own.gait(WALK),
  jog: (own) => own.gait(JOG),
  run: (own) => own.gait(RUN),
  sprint: (own) => own.gait(SPRINT),
  walk_back: (own) => own.gait(WALK_BACK),
  jog_back: (own) => own.gait(JOG_BACK),
  strafe_left: (own) => own.gait(strafe('left')),
  strafe_right: (own) => own.gait(strafe('right')),
  turn_left: ({ stage }) => stage.take(turn(stage, 90)),
  turn_right: ({ stage }) => stage.take(turn(stage, -90)),
  turn_180: ({ stage }) => stage.take(turn(stage, 180)),
  crouch_idle: (own) => own.deepest((depth) => own.stage.take(crouchIdle(own.stage, depth))),
  crouch_walk: (own) => own.deepest((depth) => own.gait(crouchWalk(depth))),
  jump: (own) => own.deepest((depth) => own.stage.take(jump(own.stage, depth))),
  fall: ({ stage }) => stage.take(fall(stage)),
  land: (own) => own.deepest((depth) => own.stage.take(land(own.stage, depth))),
  wave: ({ stage }) => stage.take(wave(stage)),
} satisfies Record<string, (repertoire: Repertoire) => Take>;

export type ClipName = keyof typeof TAKES;

export const CLIP_NAMES = Object.keys(TAKES) as readonly ClipName[];

/** Makes the takes of one figure in one style. */
export class Repertoire {
  readonly stage: Stage;

  constructor(
    private readonly figure: Figure,
    private readonly style: MotionStyle,
  ) {
    this.stage = new Stage(figure, style);
  }

  take(name: ClipName): Take {
    return TAKES[name](this);
  }

  gait(plain: Gait): Take {
    const gait = styleGait(plain, this.style);
    // The whole swing is made smaller, because a knee that stopped at its limit would dwell there.
    const bends = gait.knee.map(([, bend]) => bend);
    const [least, most] = [Math.min(...bends), Math.max(...bends)];
    const share = Math.max(0, holdWithin(most * DEGREE, this.figure.limits.knee) / DEGREE - least) / (most - least);
    const knee = gait.knee.map(([time, bend]) => [time, least + share * (bend - least)] as const);
    return gaitTake(this.figure, { ...gait, knee });
  }

  /** The deepest crouch that keeps hems and belly off the floor. If none does, there is no cause to give up depth. */
  deepest(takeAt: (depth: number) => Take): Take {
    const full = takeAt(DEPTHS[0]);
    if (this.isAboveFloor(full)) return full;
    for (const depth of DEPTHS.slice(1)) {
      const take = takeAt(depth);
      if (this.isAboveFloor(take)) return take;
    }
    return full;
  }

  /** The arms are held overhead for this: they are kept off the floor later. */
  private isAboveFloor(take: Take): boolean {
    const { poser, skinner, height } = this.figure;
    const raised = { direction: [0, 1, 0], pole: [0, 0, 1], bend: 0 } as const;
    return samplesOf(take).every((frame) => {
      const { positions } = skinner.deform(poser.pose({ ...frame, arms: { left: raised, right: raised } }));
      return lowestOf(positions) > (-SINKING_LIMIT * height) / 2;
    });
  }
}

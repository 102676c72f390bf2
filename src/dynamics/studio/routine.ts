// What a character does before the cameras. Seconds are a person's, and are scaled to the body as a pendulum's are.
import { assembleMesh } from '../../model/assemble.js';
import type { BodyMap } from '../../model/body.js';
import type { Clip } from '../../model/clip.js';
import { unusedName } from '../../model/words.js';
import type { Action } from '../../motion/action.js';
import { Finisher } from '../../motion/clips.js';
import { Figure } from '../../motion/figure.js';
import { type ClipName, Repertoire } from '../../motion/repertoire.js';
import { STYLES } from '../../motion/style.js';
import type { Take, Template } from '../capture.js';
import { pirouette, sway } from './moves.js';
import { perform, type Step } from './performance.js';

/** `brief` is a few seconds long, for tests. */
export type RoutineName = 'full' | 'brief';

/** A clip of the character's own that loops is repeated for at least this many seconds. */
const LEAST_LOOP = 1.5;

/** Makes the steps of one figure. */
class Choreographer {
  private readonly finisher: Finisher;
  private readonly repertoire: Repertoire;
  private readonly clips = new Map<string, Clip>();
  private readonly pace: number;

  constructor(private readonly figure: Figure) {
    this.finisher = new Finisher(figure);
    this.repertoire = new Repertoire(figure, STYLES.neutral);
    this.pace = this.repertoire.stage.pace;
  }

  private clipOf(action: Action): Clip {
    return this.finisher.finish('move', this.repertoire.stage.take(action)).clip;
  }

  play(name: ClipName, seconds?: number, tempo = 1, style: keyof typeof STYLES = 'neutral'): Step {
    const key = `${style} ${name}`;
    const repertoire = style === 'neutral' ? this.repertoire : new Repertoire(this.figure, STYLES[style]);
    const clip = this.clips.get(key) ?? this.finisher.finish(name, repertoire.take(name)).clip;
    this.clips.set(key, clip);
    return { clip, tempo, seconds: seconds && seconds * this.pace };
  }

  stand(seconds: number): Step {
    return { ...this.play('idle', seconds), fade: 0.7 * this.pace };
  }

  /** At `turns` a second, to the left. */
  spin(turns: number, seconds: number, armSpread = 68): Step {
    const clip = this.clipOf(pirouette(this.repertoire.stage, turns > 0 ? 'left' : 'right', armSpread));
    return { clip, seconds: seconds * this.pace, spin: (2 * Math.PI * turns) / this.pace, fade: 0.5 * this.pace };
  }

  sway(period: number, shift: number, twist: number, seconds: number): Step {
    return { clip: this.clipOf(sway(this.repertoire.stage, period, shift, twist)), seconds: seconds * this.pace };
  }
}

type Programme = Record<'training' | 'heldOut', Record<string, Step[]>>;

// biome-ignore format: a take to a few lines
const ROUTINES: Record<RoutineName, (own: Choreographer) => Programme> = {
  full: (own) => ({
    training: {
      'spins-left': [
        own.stand(0.3), own.spin(0.55, 1.6), own.spin(1.25, 2, 78), own.stand(1.3), own.spin(0.85, 2, 58), own.stand(1.1),
      ],
      'spins-right': [
        own.stand(0.3), own.spin(-1.2, 2), own.spin(-0.6, 1.6, 58), own.stand(1), own.spin(-0.9, 1.8, 78),
        own.spin(1.1, 1.8), own.stand(1.2),
      ],
      gaits: [
        own.stand(0.3), own.play('walk', 3), own.stand(0.9), own.play('walk', 1.8, 1.25), own.play('jog', 2),
        own.play('walk', 1.6, 0.8), own.stand(0.7), own.play('walk_back', 1.3), own.stand(0.7),
      ],
      sways: [
        own.stand(0.2), own.sway(1.3, 0.11, 8, 2), own.sway(0.85, 0.08, 14, 1.7), own.sway(1.15, 0.03, 42, 2.3),
        own.stand(0.6),
      ],
      'turns-and-jumps': [
        own.stand(0.2), own.play('turn_left', undefined, 1.3), own.play('turn_180', undefined, 1.6), own.play('jump'),
        own.play('turn_right', undefined, 1.5), own.play('crouch_idle', 1), own.stand(0.6),
        own.play('jump', undefined, 1.15), own.stand(0.4),
      ],
    },
    heldOut: {
      spin: [own.stand(0.3), own.spin(1.02, 2.4, 73), own.stand(0.9), own.spin(-0.75, 1.5, 63), own.stand(0.7)],
      medley: [
        own.stand(0.2), own.play('walk', 2, 1, 'brisk'), own.sway(1, 0.07, 28, 1.6), own.play('jump', undefined, 1, 'relaxed'),
        own.stand(0.3),
      ],
    },
  }),
  brief: (own) => {
    const still = own.sway(1, 0, 0, 0.2);
    return {
      training: { twirl: [still, own.spin(1.15, 1.4), own.sway(0.9, 0.09, 20, 1)] },
      heldOut: { spin: [still, own.spin(1, 1.3, 73)] },
    };
  },
};

/** The routine's takes, and then one for each of `clips`, which starts and ends at a stand. */
export function takesOf(
  template: Template,
  body: BodyMap,
  routine: RoutineName,
  clips: readonly Clip[],
  rate: number,
): Take[] {
  const { positions, indices, skeleton, skin } = template;
  const mesh = assembleMesh([{ name: 'template', positions, indices }], []);
  const figure = new Figure({ mesh, rig: { skeleton, skin, skinJoints: [] }, body, clips: [] });
  const own = new Choreographer(figure);
  const { training, heldOut } = ROUTINES[routine](own);
  const listed = Object.entries(training);
  for (const clip of clips) {
    const name = unusedName(clip.name, (each) => each in heldOut || listed.some(([taken]) => taken === each));
    const seconds = Math.max(clip.duration, clip.loop ? LEAST_LOOP : 0);
    listed.push([name, [own.stand(0.1), { clip, seconds }, own.stand(0.6)]]);
  }
  return [...listed, ...Object.entries(heldOut)].map(([name, steps], at) => ({
    name,
    poses: perform(template, steps, rate, figure.height),
    heldOut: at >= listed.length,
  }));
}

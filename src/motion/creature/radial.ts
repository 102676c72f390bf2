// The clips of bodies with no front: a jellyfish, a sea star, a brittle star and an anemone.
import { extentOf } from '../../math/bounds.js';
import { sampleCurve } from '../../math/curve.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, mean, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { chainOf, type LimbKind, limbsOf, type RadialKind } from '../../model/body.js';
import { type Act, ahead, hurried, type Moves, sine, slowTiming, timing, wrapped } from './act.js';
import type { Animal } from './animal.js';
import { ripple } from './follow-through.js';
import { angles, type Posture } from './posture.js';

export interface RadialFacts {
  kind: RadialKind;
  arms: number;
  diameter: number;
  speed: number;
  /** Of a jellyfish: pulses a second. */
  pulseRate?: number;
}

/** A tentacle, an arm or a rib of a bell. */
interface Ray {
  chain: number[];
  /** Level, from the axis to its tip. */
  out: Vec3;
  reach: number;
  /** About this it turns downwards and inwards. */
  hinge: Vec3;
  /** Its place round the body, in turns from straight ahead. */
  place: number;
}

type Acts = Moves<Pick<RadialFacts, 'speed' | 'pulseRate'>>;

/** The share of a pulse that a bell contracts for, and the diameters that it goes in one (Gemmell). */
const PULSE = { contraction: 0.37, advance: 0.42, closure: 38 * DEGREE };
/** A sea star's tube feet carry it this many metres a second. */
const CRAWL_SPEED = 0.001;
const ROWING = { sweep: 34 * DEGREE, lift: 16 * DEGREE, duty: 0.55 };
/** The share of its length that a tentacle loses when it is drawn in. */
const SHRINKING = 0.36;
const SLOW = slowTiming(6);

function raysOf(animal: Animal, kind: LimbKind): Ray[] {
  return limbsOf(animal.body, kind).map((limb) => {
    const chain = chainOf(animal.rest.skeleton, limb);
    const line = animal.lineOf(chain);
    const [x, , z] = line[line.length - 1];
    const out = vec3.normalize([x, 0, z]);
    return {
      chain,
      out,
      reach: vec3.distance(line[0], line[line.length - 1]),
      hinge: vec3.cross(vec3.Y, out),
      place: Math.atan2(x, z) / (2 * Math.PI),
    };
  });
}

function medusa(animal: Animal, diameter: number): Acts {
  const [ribs, tentacles] = [raysOf(animal, 'fin'), raysOf(animal, 'tentacle')];
  const { parents } = animal.rest.skeleton;
  const pulsing = (phase: number, power: number, lean = 0): Posture => {
    const posture = animal.posture();
    const closing = (lag: number): number => (1 - sine(hurried(wrapped(phase - lag), PULSE.contraction) + 0.25)) / 2;
    for (const { chain, hinge } of ribs)
      for (const [at, bone] of chain.entries())
        posture.bend([bone], vec3.scale(hinge, (power * PULSE.closure * (closing(0.04 * at) - 0.2) * (at + 1)) / 6));
    posture.move([0, diameter * (0.25 - 0.07 * power * sine(phase + 0.12)), 0]);
    animal.tilt(posture, angles({ roll: lean * sine(phase), up: lean * sine(phase + 0.25) }));
    const placement = animal.placeTrunk(posture);
    // A tentacle hangs: carried on its rib, it would swing in under the bell and cross the others.
    for (const { chain, hinge, place } of tentacles) {
      const swingAt = (at: number): number =>
        (5 + 7 * power) * DEGREE * sine(phase - (0.9 * at) / chain.length + 0.06 * sine(3 * place) + 0.3);
      const wholes = chain.map((_, at) => quat.fromAxisAngle(hinge, swingAt(at) - 3 * DEGREE * power));
      posture.orient(chain, wholes, placement.turnOf(parents[chain[0]]));
    }
    return posture;
  };
  const time = slowTiming((diameter / 0.1) ** 0.62 / 0.41);
  const speed = (PULSE.advance * diameter) / time.duration;
  const pulse: Act = { ...time, loop: true, at: (phase) => pulsing(phase, 1) };
  return {
    acts: {
      idle: { ...pulse, at: (phase) => pulsing(phase, 0.35) },
      pulse,
      swim: { ...pulse, travel: ahead(speed, vec3.Y) },
      drift: { ...SLOW, loop: true, at: (phase) => pulsing(phase, 0.1, 7 * DEGREE) },
    },
    facts: { speed, pulseRate: 1 / time.duration },
  };
}

/** Each tip curls up in its turn and feels about. */
function feeling(animal: Animal, arms: readonly Ray[], phase: number, power: number): Posture {
  const posture = animal.posture();
  for (const { chain, hinge, place } of arms) {
    const curl = ((1 + sine(phase + 2 * place)) / 2) ** 2;
    posture.bend(chain.slice(chain.length >> 1), vec3.scale(hinge, -power * 40 * DEGREE * curl));
    ripple(posture, chain, angles({ left: power * 14 * DEGREE }), phase + place);
  }
  return posture;
}

/** The arms to each side sweep back along the floor together, and are lifted forwards. `way` is 1 to go towards +Z. */
function rowing(animal: Animal, arms: readonly Ray[], seconds: number, power: number, way: number): Act {
  const time = timing(seconds);
  const { duty } = ROWING;
  const oars = arms.filter(({ out }) => Math.abs(out[0]) > 0.7);
  const stroke =
    2 *
    power *
    Math.sin(ROWING.sweep) *
    (mean(oars.map(({ reach, out }) => reach * Math.abs(out[0]))) || arms[0].reach);
  const at = (phase: number): Posture => {
    const posture = feeling(
      animal,
      arms.filter((arm) => !oars.includes(arm)),
      phase,
      0.7,
    );
    const swing = Math.max(0, (phase - duty) / (1 - duty));
    const behind = (phase - smoothstep(0, 1, swing)) / duty - 0.5;
    for (const { chain, hinge, out, reach } of oars) {
      const sweep = Math.asin(clamp((stroke * behind) / (reach * Math.abs(out[0])), -0.9, 0.9));
      const lift = power * ROWING.lift * Math.sin(Math.PI * swing);
      posture.bend(chain.slice(0, 2), angles({ left: way * Math.sign(out[0]) * sweep * 1.1 }));
      posture.bend(chain.slice(2), angles({ left: way * Math.sign(out[0]) * 2.5 * lift }));
      posture.bend(chain.slice(0, 2), vec3.scale(hinge, -lift));
    }
    return posture;
  };
  return { ...time, loop: true, travel: ahead(stroke / (duty * time.duration), [0, 0, way]), at };
}

function star(animal: Animal, isBrittle: boolean): Acts {
  const arms = raysOf(animal, 'tentacle');
  const idle: Act = { ...SLOW, loop: true, at: (phase) => feeling(animal, arms, phase, 0.5) };
  const walk = rowing(animal, arms, 3, isBrittle ? 0.7 : 0.45, 1);
  const [row, back] = [1, -1].map((way) => rowing(animal, arms, 1.6, 1, way));
  const crawl: Act = { ...idle, travel: ahead(CRAWL_SPEED), at: (phase) => feeling(animal, arms, phase, 1) };
  return {
    acts: isBrittle ? { idle, walk, row, row_back: back } : { idle, crawl, walk },
    facts: { speed: (isBrittle ? row : crawl).travel?.speed ?? 0 },
  };
}

function polyp(animal: Animal): Acts {
  const tentacles = raysOf(animal, 'tentacle');
  const { spine } = animal.body;
  const height = extentOf(animal.bounds)[1];
  const swaying = (phase: number, power: number): Posture => {
    const posture = animal.posture();
    ripple(posture, spine, angles({ roll: power * 12 * DEGREE }), phase);
    for (const { chain, hinge, out, place } of tentacles) {
      ripple(posture, chain, angles({ roll: power * 42 * DEGREE }), phase - 0.15 + 0.06 * out[0]);
      ripple(posture, chain, vec3.scale(hinge, 16 * DEGREE), 2 * phase + 3 * place);
    }
    return posture;
  };
  const drawn = (share: number): Posture => {
    const posture = animal.posture();
    for (const bone of spine) posture.slides[bone] = [0, (-0.16 * height) / spine.length, 0];
    for (const { chain, hinge } of tentacles) {
      const [root, ...others] = animal.lineOf(chain);
      const lean = Math.PI / 2 - Math.asin(vec3.direction(root, others[others.length - 1])[1]);
      for (const [at, bone] of chain.slice(1).entries())
        posture.slides[bone] = vec3.scale(vec3.sub(others[at], others[at - 1] ?? root), -SHRINKING);
      // Just past upright, so that the tips close over the mouth and do not cross it.
      posture.bend(chain.slice(0, 1), vec3.scale(hinge, -0.6 * lean));
      posture.bend(chain.slice(1), vec3.scale(hinge, -0.8 * lean - 25 * DEGREE));
    }
    return swaying(0, 0.3).blend(posture, share);
  };
  return {
    acts: {
      idle: { ...SLOW, loop: true, at: (phase) => swaying(phase, 0.3) },
      sway: { ...slowTiming(4), loop: true, at: (phase) => swaying(phase, 1) },
      retract: {
        ...slowTiming(0.9),
        loop: false,
        at: (share) =>
          drawn(
            sampleCurve(
              [
                [0, 0],
                [0.4, 0.85],
                [0.95, 1],
                [1, 1],
              ],
              share,
            ),
          ),
      },
      extend: { ...slowTiming(3), loop: false, at: (share) => drawn(smoothstep(1, 0, share)) },
    },
    facts: { speed: 0 },
  };
}

export function radialMoves(animal: Animal, kind: RadialKind): Moves<RadialFacts> {
  const [width, , length] = extentOf(animal.bounds);
  const ribs = limbsOf(animal.body, 'fin').map(({ end }) => animal.lineOf([end])[1]);
  const diameter = ribs.length ? 2 * mean(ribs.map(([x, , z]) => Math.hypot(x, z))) : Math.max(width, length);
  const { acts, facts } =
    kind === 'medusa'
      ? medusa(animal, diameter)
      : kind === 'polyp'
        ? polyp(animal)
        : star(animal, kind === 'ophiuroid');
  return { acts, facts: { kind, arms: limbsOf(animal.body, 'tentacle').length, diameter, ...facts } };
}

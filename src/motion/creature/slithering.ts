// A serpent slides along its own track, whatever curve it was modelled in.
import * as polyline from '../../math/polyline.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { DEGREE, median, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Act, ahead, type Moves, sine, slowTiming, type Timing } from './act.js';
import type { Animal } from './animal.js';
import { ripple } from './follow-through.js';
import { angles, type Posture } from './posture.js';
import { idleSeconds, lookAbout } from './resting.js';

export interface SlitherFacts {
  length: number;
  /** Along the body. */
  wavelength: number;
  /** Waves a second. */
  frequency: number;
  speed: number;
  sprintSpeed: number;
}

/** The body holds this many waves, and its heading swings this far to each side. */
const WAVES = 1.9;
const SWING = 52 * DEGREE;
/** Seconds in a wave, for a body of a metre. It goes by the square root of length. */
const PERIOD = { slither: 1.1, sprint: 0.45 };
const TRACK_SAMPLES = 64;
/** The head looks ahead by this share, and the neck is carried this many of the body's radii off the floor. */
const HEAD = { steadiness: 0.7, lift: 2.4, share: 0.2 };
/** A joint more than this many times the usual height is reared, and is brought down. */
const REARED = 1.6;

/** One wave of a serpenoid curve, whose heading is a sine of the distance along it (Hirose 1993). */
function serpenoid(wavelength: number): { pointAt(arc: number): Vec3; advance: number } {
  const points = [vec3.ZERO];
  for (const step of range(TRACK_SAMPLES)) {
    const heading = SWING * sine((step + 0.5) / TRACK_SAMPLES + 0.25);
    points.push(vec3.addScaled(points[step], [Math.sin(heading), 0, Math.cos(heading)], wavelength / TRACK_SAMPLES));
  }
  const advance = points[TRACK_SAMPLES][2];
  const pointAt = (arc: number): Vec3 => {
    const waves = Math.floor(arc / wavelength);
    return vec3.addScaled(polyline.pointAt(points, arc - waves * wavelength), vec3.Z, waves * advance);
  };
  return { pointAt, advance };
}

/** For each span of a line, the turn that lays it along +Z with no twist against its neighbours. */
function straightenings(line: readonly Vec3[]): Quat[] {
  const turns: Quat[] = [];
  for (const at of range(line.length - 1)) {
    const way = vec3.sub(line[at + 1], line[at]);
    const before = turns[at - 1] ?? quat.fromAxisAngle(vec3.Y, -Math.atan2(way[0], way[2]));
    turns.push(quat.multiply(quat.between(quat.rotate(before, way), vec3.Z), before));
  }
  return turns;
}

export function slithering(animal: Animal): Moves<SlitherFacts> {
  const { body, tail, neck, rest } = animal;
  const fore = [body.pelvis, ...body.spine, ...neck];
  // Ordered by the hierarchy: a curved body doubles back along any axis.
  const line = [...animal.lineOf(tail).reverse(), ...animal.lineOf(fore)];
  const arcs = line.map((_, at) => polyline.lengthOf(line.slice(0, at + 1)));
  const [length, middle] = [arcs[arcs.length - 1], tail.length + 1];
  const radius = median(line.map(([, y]) => y));
  const heights = line.map(
    ([, y], at) =>
      (y > REARED * radius ? radius : y) + HEAD.lift * radius * smoothstep(1 - HEAD.share, 0.96, arcs[at] / length),
  );
  const [straight, wavelength] = [straightenings(line), length / WAVES];
  const track = serpenoid(wavelength);
  const sliding = (share: number): Posture => {
    const points = arcs.map((arc, at) =>
      vec3.addScaled(track.pointAt(arc - arcs[middle] + share * wavelength), vec3.Y, heights[at]),
    );
    const wholes = straight.map((turn, at) => {
      const [x, y, z] = vec3.sub(points[at + 1], points[at]);
      const heading =
        Math.atan2(x, z) * (1 - HEAD.steadiness * smoothstep(1 - HEAD.share / 2, 0.97, arcs[at + 1] / length));
      return quat.product(
        quat.fromAxisAngle(vec3.Y, heading),
        quat.fromAxisAngle(vec3.X, -Math.atan2(y, Math.hypot(x, z))),
        turn,
      );
    });
    const posture = animal.posture();
    posture.orient(fore, wholes.slice(middle));
    posture.orient(tail, wholes.slice(0, tail.length).reverse(), wholes[middle]);
    // The pelvis's bone points forwards, so the span behind it is kept to the track by a slide.
    const rump = quat.rotate(quat.invert(wholes[middle]), vec3.sub(points[middle - 1], points[middle]));
    posture.slides[tail[0]] = vec3.sub(rump, vec3.sub(line[middle - 1], line[middle]));
    posture.move(vec3.sub(vec3.addScaled(points[middle], vec3.Z, -share * track.advance), rest.joints[body.pelvis]));
    return posture;
  };
  const [nape, poll] = [body.spine.at(-2) ?? neck[0], body.head].map((bone) => rest.joints[bone]);
  // One that is modelled lying flat lifts its head.
  const rearing = poll[1] > REARED * radius ? 0 : Math.atan((1.5 * HEAD.lift * radius) / vec3.distance(nape, poll));
  const resting = (share: number): Posture => {
    const posture = animal.posture();
    posture.bend(body.spine.slice(-4), angles({ up: rearing }));
    posture.bend(neck.slice(1), angles({ up: -rearing }));
    lookAbout(animal, posture, share);
    ripple(posture, body.spine, angles({ left: 16 * DEGREE }), share);
    ripple(posture, tail, angles({ left: 30 * DEGREE }), 2 * share);
    return posture;
  };
  const [slow, fast] = [PERIOD.slither, PERIOD.sprint].map((seconds) => slowTiming(seconds * Math.sqrt(length)));
  const speedOf = ({ duration }: Timing): number => track.advance / duration;
  const actOf = (time: Timing): Act => ({ ...time, loop: true, travel: ahead(speedOf(time)), at: sliding });
  return {
    acts: {
      idle: { ...slowTiming(idleSeconds(animal)), loop: true, at: resting },
      slither: actOf(slow),
      sprint: actOf(fast),
    },
    facts: { length, wavelength, frequency: 1 / slow.duration, speed: speedOf(slow), sprintSpeed: speedOf(fast) },
  };
}

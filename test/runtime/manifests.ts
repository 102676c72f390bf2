// Written manifests, with round figures, for the simulation alone.
const AHEAD = [0, 0, 1];

const loop = (name, duration, speed = 0, more = {}) => ({
  name,
  duration,
  loop: true,
  speed,
  direction: AHEAD,
  ...more,
});
const once = (name, duration, more = {}) => ({ name, duration, loop: false, speed: 0, direction: AHEAD, ...more });

/** Two feet, half a stride apart, of which the left comes down at `start`. */
function steps(duty, start = 0) {
  const spans = (from) =>
    from + duty > 1
      ? [
          [0, from + duty - 1],
          [from, 1],
        ]
      : [[from, from + duty]];
  return { contacts: [spans(start), spans((start + 0.5) % 1)] };
}

function manifest(bodyPlan, legs, height, clips, more = {}) {
  const capsule = { radius: height / 8, height, center: [0, height / 2, 0], axis: legs === 2 ? 'y' : 'z' };
  return { version: 1, bodyPlan, legs, height, capsule, feet: [], bones: {}, lods: [], clips, ...more };
}

const JUMP = once('jump', 2, { takeOff: 0.6, landing: 1.1 });

export const PERSON = manifest('humanoid', 2, 1.8, [
  loop('idle', 7),
  loop('walk', 1, 1.3, steps(0.6)),
  // As a capture may be: it starts at another moment of the stride.
  loop('jog', 0.75, 2.5, steps(0.4, 0.3)),
  loop('run', 0.7, 3.4, steps(0.3)),
  loop('sprint', 0.55, 6, steps(0.25)),
  loop('walk_back', 1.1, 0.9, { ...steps(0.6), direction: [0, 0, -1] }),
  loop('strafe_left', 0.7, 0.8, { ...steps(0.6), direction: [1, 0, 0] }),
  loop('strafe_right', 0.7, 0.8, { ...steps(0.6), direction: [-1, 0, 0] }),
  once('turn_left', 1.5, { turn: 90 }),
  once('turn_right', 1.5, { turn: -90 }),
  once('turn_180', 1.9, { turn: 180 }),
  loop('crouch_idle', 3.5),
  loop('crouch_walk', 1.1, 0.8, steps(0.66)),
  JUMP,
  loop('fall', 1.2),
  once('land', 1.1, { landing: 0.12 }),
  once('wave', 2.8),
  once('roll', 2, { speed: 1.5 }),
]);

const gaits = (...names) => ({ gaits: names.map((clip) => ({ clip })) });

export const DOG = manifest(
  'quadruped',
  4,
  0.6,
  [
    loop('idle', 3),
    loop('walk', 0.5, 0.6),
    loop('trot', 0.35, 1.4),
    loop('gallop', 0.3, 2.5),
    loop('turn_left', 0.4, 0, { turn: 35 }),
    loop('turn_right', 0.4, 0, { turn: -35 }),
    once('bite', 0.6, { layer: true }),
    JUMP,
  ],
  gaits('walk', 'trot', 'gallop'),
);

export const HARE = manifest(
  'hopper',
  4,
  0.4,
  [loop('idle', 3), loop('hop', 0.6, 0.5), loop('bound', 0.3, 2.4)],
  gaits('hop', 'bound'),
);
export const SNAKE = manifest('serpent', 0, 0.1, [loop('idle', 4), loop('slither', 2, 0.3), loop('sprint', 0.8, 0.75)]);
export const STAR = manifest('radial', 0, 0.05, [loop('idle', 6), loop('crawl', 6, 0.001), loop('walk', 3, 0.02)], {
  radial: { kind: 'asteroid' },
});
export const JELLY = manifest('radial', 0, 0.4, [loop('idle', 3), loop('swim', 3, 0.04, { direction: [0, 1, 0] })], {
  radial: { kind: 'medusa' },
});
export const ROCK = manifest('prop', 0, 1, []);

export const FISH = manifest(
  'fish',
  0,
  0.5,
  [
    loop('idle', 4),
    loop('swim', 1, 1.2),
    loop('sprint', 0.3, 4),
    loop('glide', 4, 0.6),
    loop('turn_left', 1, 0, { turn: 45 }),
    loop('turn_right', 1, 0, { turn: -45 }),
  ],
  { swim: { altitude: 0.2 } },
);

export const BIRD = manifest(
  'bird',
  2,
  0.9,
  [
    loop('idle', 3),
    loop('walk', 0.6, 0.8),
    loop('flap', 0.2, 20),
    loop('glide', 3, 22),
    loop('dive', 1, 44, { direction: [0, -0.766, 0.643] }),
    once('take_off', 1.3, { takeOff: 0.5 }),
    once('land', 1.3, { landing: 0.8 }),
  ],
  { ...gaits('walk'), flight: { cruiseSpeed: 20, glideSpeed: 22, stallSpeed: 15, diveSpeed: 44, altitude: 0.5 } },
);

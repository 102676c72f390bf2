// The built-in clips, as steps of a sentence.
import type { ClipEntry } from './entry.js';

const WALKS = { forward: 'walk', back: 'walk_back', left: 'strafe_left', right: 'strafe_right' } as const;
const TURNS = { left: 'turn_left', right: 'turn_right', around: 'turn_180', back: 'turn_180' } as const;

// biome-ignore format: a table
export const CLIPS: ClipEntry[] = [
  { name: 'walk', also: 'stroll, amble, stride, wander, go forward, move forward', clip: 'walk', ways: WALKS },
  { name: 'step', also: 'take step', clip: 'walk', ways: WALKS, count: 1 },
  { name: 'retreat', also: 'back away, back up, back off, backpedal, go back, move back', clip: 'walk_back' },
  { name: 'strafe', also: 'sidestep, side step, walk sideways, step sideways, step aside', clip: 'strafe_right', ways: { left: 'strafe_left', right: 'strafe_right' } },
  { name: 'jog', also: 'trot', clip: 'jog', ways: { forward: 'jog', back: 'jog_back' } },
  { name: 'run', also: 'hurry, flee, run away', clip: 'run', ways: { forward: 'run', back: 'jog_back' } },
  { name: 'sprint', also: 'dash, race, charge', clip: 'sprint', ways: { forward: 'sprint' } },
  { name: 'sneak', also: 'creep, prowl, crouch walk, walk crouched', clip: 'crouch_walk', ways: { forward: 'crouch_walk' } },
  { name: 'turn', also: 'pivot', clip: 'turn_180', ways: TURNS },
  { name: 'spin', also: 'spin around, twirl, full turn, turn full circle', clip: 'turn_180', count: 2 },
  { name: 'jump', also: 'leap, jump and land', clip: 'jump', ways: { up: 'jump' } },
  { name: 'free fall', also: 'freefall, fall through air', clip: 'fall' },
  { name: 'land', also: 'touch down', clip: 'land' },
];

// What a language model is asked for a move that the vocabulary lacks, and how its answer is read.
import * as z from 'zod/mini';
import { InputError, messageOf } from '../../model/errors.js';
import { BEATS_VERSION, EASES, HAND_PARTS, HAND_SHAPES, LANDMARKS, MOVE_SHAPE, type Move, readMove } from './beats.js';
import { ENTRIES } from './vocabulary/index.js';

/** Between them these show a touch, a cycle, and the legs. */
const EXAMPLES = ['salute', 'wave', 'curtsy'];

/** A server holds a model to the schema without showing it, so the fields are spelt out too. */
const INSTRUCTIONS = [
  'You animate game characters. Answer with JSON alone: the move that is asked for, as two to eight key poses.',
  'It starts from standing and stands again by itself. "beats" lead into it, "hold" is seconds in the last of them,',
  '"cycle" is repeated "times" times, and "after" leads out. A beat takes "seconds" to reach, and keeps what it omits.',
  `ease: ${EASES.join(', ')}. hop: true makes the body fly to the beat.`,
  'hips: [left, up, forward] in leg lengths; -0.4 up is a squat. The body keeps its own balance.',
  'pelvis, chest, head: degrees [turn left, bend forward, lean right], each from the part below.',
  'rightHand, leftHand, hands: "rest", or a goal. Its vectors are [out to its own side, up, forward].',
  `at: shoulder (turns with the chest), room (the shoulder, but upright), floor, or on the skin: ${LANDMARKS.join(', ')}.`,
  'offset: from there, in arm lengths; from the shoulder, [0, 0, 1] is straight ahead and [0, 1, 0] straight up.',
  `touch: ${HAND_PARTS.join(', ')}. fingers, palm, elbow: where they point. shape: ${HAND_SHAPES.join(', ')}.`,
  'rightFoot, leftFoot, feet: at [out, up, forward] in leg lengths from where it stands, heel up and turn out in degrees.',
  'Keep one foot down, unless it is a hop.',
].join('\n');

export interface BeatsQuestion {
  messages: { role: 'system' | 'user'; content: string }[];
  /** The JSON Schema that the answer must meet. */
  schema: object;
}

/** `sentence` is all that was said, of which `words` are the part to write. */
export function beatsQuestion(words: string, sentence: string): BeatsQuestion {
  const examples = ENTRIES.flatMap((entry) =>
    'move' in entry && EXAMPLES.includes(entry.name)
      ? [`Example, "${entry.name}": ${JSON.stringify({ version: BEATS_VERSION, ...entry.move })}`]
      : [],
  );
  const { $schema: _, ...schema } = z.toJSONSchema(MOVE_SHAPE, { reused: 'ref' });
  const context = words === sentence.trim() ? '' : `\nWrite only that, once. It is part of: ${sentence.trim()}`;
  return {
    messages: [
      { role: 'system', content: [INSTRUCTIONS, ...examples].join('\n') },
      { role: 'user', content: `Move: ${words}${context}` },
    ],
    schema: { title: 'move', ...schema },
  };
}

export function moveInAnswer(answer: string): Move {
  // A server that does not enforce the schema lets a model think aloud, or fence its JSON.
  const spoken = answer.split('</think>').at(-1) ?? '';
  try {
    return readMove({
      version: BEATS_VERSION,
      ...JSON.parse(spoken.slice(spoken.indexOf('{'), spoken.lastIndexOf('}') + 1)),
    });
  } catch (error) {
    throw new InputError(
      error instanceof SyntaxError ? `it is not JSON: ${JSON.stringify(answer.slice(0, 80))}` : messageOf(error),
    );
  }
}

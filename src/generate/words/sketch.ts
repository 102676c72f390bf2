// Gathers the statements of one source, a prompt or a preset, and sets aside those that contradict an earlier one.

import type { Kind } from '../description/wearable.js';
import { clashes } from '../description/wearable.js';
import { HAIR_THAT_IS } from './body-words.js';
import type { Look, Mark, Statement, Traits, Who } from './statement.js';

export type Wear = Extract<Statement, { type: 'wear' }>;

export interface Sketch {
  who: Who[];
  traits: Partial<Traits>;
  marks: Map<Mark, boolean>;
  worn: Wear[];
  removed: Kind[];
  outfit: Look;
  unused: Statement[];
}

/** Two words may both speak of these, as "lanky" and "tall" do. The later holds. */
const GRADED = ['fat', 'muscle', 'cartoon', 'legs', 'size'];

/** Says whether any of them could be added. */
function addTraits(known: Partial<Traits>, traits: Partial<Traits>): boolean {
  const [was, now] = [known.hairStyle, traits.hairStyle];
  if (was && now && HAIR_THAT_IS[now]?.includes(was)) return true;
  if (was && now && HAIR_THAT_IS[was]?.includes(now)) delete known.hairStyle;
  const held: Record<string, unknown> = known;
  const fitting = Object.entries(traits).filter(
    ([key, value]) => held[key] === undefined || held[key] === value || GRADED.includes(key),
  );
  Object.assign(known, Object.fromEntries(fitting));
  return fitting.length > 0 || Object.keys(traits).length === 0;
}

function add(sketch: Sketch, statement: Statement): boolean {
  switch (statement.type) {
    case 'who': {
      const { who } = statement;
      const isSecondAnimal =
        who.group === 'animal' && sketch.who.some(({ group, name }) => group === 'animal' && name !== who.name);
      if (!isSecondAnimal) sketch.who.push(who);
      return !isSecondAnimal;
    }
    case 'traits':
      return addTraits(sketch.traits, statement.traits);
    case 'mark':
      sketch.marks.set(statement.mark, statement.wanted);
      return true;
    case 'wear': {
      const hasRoom = !sketch.worn.some(({ garment }) => clashes(garment.kind, statement.garment.kind));
      if (hasRoom) sketch.worn.push(statement);
      return hasRoom;
    }
    case 'remove':
      sketch.removed.push(...statement.kinds);
      return true;
    case 'outfit':
      if (Object.keys(statement.look).some((key) => key in sketch.outfit)) return false;
      Object.assign(sketch.outfit, statement.look);
      return true;
    case 'unused':
      return false;
  }
}

export function sketchOf(statements: Statement[]): Sketch {
  const sketch: Sketch = { who: [], traits: {}, marks: new Map(), worn: [], removed: [], outfit: {}, unused: [] };
  for (const statement of statements) if (!add(sketch, statement)) sketch.unused.push(statement);
  return sketch;
}

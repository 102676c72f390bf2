import { sculptAnimal } from './animal/animal.js';
import { checkDescription } from './description/file.js';
import type { Description } from './description/shape.js';
import type { Generated, SculptOptions } from './generated.js';
import { sculptPerson } from './person/person.js';

/** The built-in sculptor: a textured, unrigged person or animal. The same description gives the same bytes. */
export async function sculptCharacter(given: Description, options: SculptOptions): Promise<Generated> {
  const description = checkDescription(given);
  return (description.who.animal ? sculptAnimal : sculptPerson)(description, options);
}

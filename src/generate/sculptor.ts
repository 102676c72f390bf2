import type { ImageCodecs } from '../model/codecs.js';
import { sculptAnimal } from './animal/animal.js';
import type { Description } from './description/shape.js';
import type { Generated } from './generated.js';
import { sculptPerson } from './person/person.js';

/** The built-in sculptor: a textured, unrigged person or animal. The same description gives the same bytes. */
export function sculptCharacter(description: Description, options: { codecs: ImageCodecs }): Promise<Generated> {
  return (description.who.animal ? sculptAnimal : sculptPerson)(description, options);
}

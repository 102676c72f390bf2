// A Skeletool character file, which names an actor's other files, and the file of its skin weights.

import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { emptySkin, type Skin, setWeights } from '../../model/skin.js';
import { EXPORT_AGAIN } from '../format.js';
import { type Row, Rows } from './lines.js';

const PARTS = ['skeleton', 'mesh', 'skin', 'pose'] as const;

/** Paths from the character file's folder. `pose` is the motion file of the bind pose. */
export type CharacterFiles = Record<(typeof PARTS)[number], string>;

export interface SkinFile {
  bones: string[];
  /** For each point of the mesh's file. Its joints count through `bones`. */
  skin: Skin;
}

export function parseCharacter(bytes: Uint8Array): CharacterFiles {
  const rows = new Rows(bytes, 'character').rest();
  const [skeleton, mesh, skin, pose] = PARTS.map((part) => {
    const at = rows.findIndex(({ key, words }, place) => place % 2 === 0 && key === part && words.length === 1);
    if (at < 0 || at + 1 >= rows.length)
      throw new InputError(`it names no ${part}; give a line "${part}", and the file's name on the next`);
    return rows[at + 1].text.replace(/^"(.*)"$/, '$1');
  });
  return { skeleton, mesh, skin, pose };
}

/** The words of a row's weights, but for the last. */
function innerWeights({ words }: Row): string[] {
  return words.slice(0, -1).filter((_, at) => at > 0 && at % 2 === 0);
}

/** DynaCap's own exporter writes the vertex's number again after each weight but the last, with no space between. */
function repeatsVertices(rows: readonly Row[]): boolean {
  const repeats = (row: Row): boolean =>
    innerWeights(row).every((word) => word.length > row.words[0].length && word.endsWith(row.words[0]));
  return rows.every(repeats) && new Set(rows.filter((row) => innerWeights(row).length)).size > 2;
}

function weightsIn(row: Row, bones: number, repeats: boolean): Map<number, number> {
  const [{ words }, weights, what] = [row, new Map<number, number>(), `vertex ${row.words[0]}`];
  if (words.length % 2 === 0) throw row.fault(`${what} has a bone without a weight`);
  for (let at = 1; at < words.length; at += 2) {
    const word = repeats && at + 2 < words.length ? words[at + 1].slice(0, -words[0].length) : words[at + 1];
    const [bone, weight] = [row.numberOf(words[at], what), row.numberOf(word, what)];
    if (!(Number.isInteger(bone) && bone >= 0 && bone < bones))
      throw row.fault(`${what} uses bone ${bone}, but there are only ${bones}, counted from 0`);
    weights.set(bone, (weights.get(bone) ?? 0) + weight);
  }
  if (![...weights.values()].some((weight) => weight > 0)) throw row.fault(`${what} has no weight`);
  return weights;
}

/** Each vertex keeps its four heaviest bones. */
export function parseSkin(bytes: Uint8Array): SkinFile {
  const rows = new Rows(bytes, 'skinning');
  rows.labelled('bones');
  const bones = rows.next('its bones').words;
  checkLimit('bones', bones.length);
  rows.labelled('vertex weights');
  const listed = rows.rest();
  if (!listed.length) throw new InputError(`it has no weights; ${EXPORT_AGAIN}`);
  const [skin, repeats] = [emptySkin(listed.length), repeatsVertices(listed)];
  listed.forEach((row, vertex) => {
    if (row.numberOf(row.words[0], 'a vertex') !== vertex)
      throw row.fault(`vertex ${row.words[0]} stands where vertex ${vertex} should`);
    setWeights(skin, vertex, weightsIn(row, bones.length, repeats));
  });
  return { bones, skin };
}

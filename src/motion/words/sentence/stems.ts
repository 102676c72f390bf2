// Words without their endings, so that "waves", "waved" and "waving" are one.

export interface Word {
  stem: string;
  /** Where it lies in the text. */
  at: number;
  end: number;
}

const IRREGULAR = new Map(
  `bent:bend blew:blow blown:blow caught:catch crept:creep did:do does:do done:do drank:drink fled:flee fought:fight
  froze:freeze gave:give goes:go got:get held:hold hid:hide hung:hang knelt:kneel leant:lean leapt:leap made:make
  ran:run rose:rise said:say sat:sit shaken:shake shook:shake snuck:sneak spoke:speak spun:spin stood:stand
  strode:stride struck:strike swung:swing thought:think threw:throw thrown:throw took:take went:go wept:weep`
    .split(/\s+/)
    .map((pair): [string, string] => [pair.split(':')[0], pair.split(':')[1]]),
);
/** One hand is not two, and the rest would lose what is no ending. */
const KEPT = new Set(['hands', 'arms', 'fists', 'legs', 'knees', 'hips', 'as', 'his', 'its', 'is', 'was']);

export function stemOf(word: string): string {
  if (KEPT.has(word)) return word;
  const plain = (IRREGULAR.get(word) ?? word).replace(/(?<=..)i(es|ed)$/, 'y').replace(/(?<=.[^s])s$/, '');
  const bare = plain.replace(/(?<=[aeiouy].*)(ing|(?<!e)ed)$/, '');
  return bare.replace(/(?<=...)e$/, '').replace(/(?<=..)(\p{L})(?<=\1\1)$/u, '');
}

/** Numbers, words, and the marks that part clauses. Any other sign but a dash, a quote or a bracket is a word too. */
export function wordsIn(text: string): Word[] {
  const pattern =
    /(?<![\p{L}\d])-?(?:\d+(?:\.\d+)?|\.\d+)|\d+|[\p{L}\p{M}]+(?:['’]\p{L}+)?|->|=>|[^\s\p{Pd}\p{Cf}\p{M}_"'‘’“”()[\]]|\n/gu;
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => {
    const folded = found
      .normalize('NFKD')
      .toLowerCase()
      .replace(/\p{M}|['’]s$/gu, '')
      .replace(/^.*n['’]t$/, 'not');
    return { stem: stemOf(folded), at: index, end: index + found.length };
  });
}

export function stemsIn(text: string): string[] {
  return wordsIn(text).map(({ stem }) => stem);
}

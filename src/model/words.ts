/** A count with its noun, as in "1 clip" or "12,000 vertices". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** A length in metres as text, such as "2.5 cm". */
export function centimetres(metres: number): string {
  return `${(100 * metres).toFixed(1)} cm`;
}

/** "a bird", "an arthropod". */
export function withArticle(noun: string): string {
  return `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;
}

export function capitalised(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}

/** Words as one name: `left hind leg` gives `LeftHindLeg`. */
export function joinedWords(words: string): string {
  return words.split(' ').map(capitalised).join('');
}

/** Phrases in quotes, parted by commas. */
export function quoted(phrases: readonly string[]): string {
  return phrases.map((phrase) => `"${phrase}"`).join(', ');
}

/** A name as it is, or with the first number from 2 on that makes it free. */
export function unusedName(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let count = 2; isTaken(name); count++) name = `${stem}_${count}`;
  return name;
}

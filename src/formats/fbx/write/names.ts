import type { Warn } from '../../format.js';
import { foldName } from '../../paths.js';

/** Gives out names that differ even to Unreal and to file systems, which ignore letter case. */
export class Names {
  private readonly taken = new Set<string>();

  /** The wanted name where it is free, and otherwise that name with a number. `unnamed` stands in for none. */
  claim(wanted: string, unnamed: string): string {
    // A control character would end the name early, or pass for the mark before its class.
    const stem = wanted.replace(/\p{Cc}/gu, '_') || unnamed;
    let name = stem;
    for (let copy = 2; this.taken.has(foldName(name)); copy++) name = `${stem}_${copy}`;
    this.taken.add(foldName(name));
    return name;
  }

  /** Names that a game looks things up by. The first to want one keeps it, and any change is a warning. */
  claimAll(wanted: readonly string[], kind: string, warn: Warn): string[] {
    const folded = wanted.map(foldName);
    const firsts = wanted.map((name, at) => name && folded.indexOf(folded[at]) === at && this.claim(name, kind));
    return wanted.map((name, at) => {
      const given = firsts[at] || this.claim(name, kind);
      if (name && given !== name)
        warn(`the ${kind} ${JSON.stringify(name)} is "${given}" in the FBX, where names must be distinct and plain`);
      return given;
    });
  }
}

/** Leaves room for a map's suffix within the 63 bytes of a name in Blender. */
const LONGEST_STEM = 40;

/** What every file system and archive takes of a name; perhaps nothing. */
export function fileStemOf(name: string): string {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '');
  return (plain.match(/[A-Za-z0-9]+/g) ?? []).join('_').slice(0, LONGEST_STEM);
}

/** Rows sorted into kinds, which are numbered in the order in which they first appear. */
export interface Kinds {
  /** For each row, its kind. */
  kindOf: Int32Array;
  /** For each kind, its first row. */
  firsts: Int32Array;
}

/** Finds the rows of a packed table that are exactly alike, with an open-addressed hash table. */
export function distinctRows(cells: Int32Array, width: number): Kinds {
  const count = cells.length / width;
  const mask = 2 ** Math.ceil(Math.log2(1.25 * count + 1)) - 1;
  // A slot holds its row plus one, so that a fresh table is empty.
  const table = new Int32Array(mask + 1);
  const [kindOf, firsts] = [new Int32Array(count), new Int32Array(count)];
  const alike = (a: number, b: number): boolean => {
    for (let at = 0; at < width; at++) if (cells[width * a + at] !== cells[width * b + at]) return false;
    return true;
  };
  let kinds = 0;
  for (let row = 0; row < count; row++) {
    let hash = 0;
    for (let at = 0; at < width; at++) {
      hash = Math.imul(hash ^ cells[width * row + at], 0x85ebca6b);
      hash ^= hash >>> 15;
    }
    let slot = hash & mask;
    while (table[slot] > 0 && !alike(table[slot] - 1, row)) slot = (slot + 1) & mask;
    if (table[slot] > 0) {
      kindOf[row] = kindOf[table[slot] - 1];
    } else {
      table[slot] = row + 1;
      kindOf[row] = kinds;
      firsts[kinds++] = row;
    }
  }
  return { kindOf, firsts: firsts.subarray(0, kinds) };
}

/** The same for floats. */
export function distinctValues(values: Float32Array, width: number): Kinds {
  const plain = new Float32Array(values.length);
  // Adding zero turns -0 into 0.
  for (let at = 0; at < values.length; at++) plain[at] = values[at] + 0;
  return distinctRows(new Int32Array(plain.buffer), width);
}

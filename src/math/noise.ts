/** A repeatable number from -1 to 1 for each point of the whole-number grid. */
export function scatter(i: number, j: number, k: number): number {
  let bits = Math.imul(i, 0x27d4eb2d) ^ Math.imul(j, 0x165667b1) ^ Math.imul(k, 0x1b873593);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35) / 2 ** 31;
}

function eased(share: number): number {
  return share * share * (3 - 2 * share);
}

function alongX(i: number, j: number, k: number, share: number): number {
  return scatter(i, j, k) * (1 - share) + scatter(i + 1, j, k) * share;
}

/** Value noise: smooth, from -1 to 1, with features about 1 across. */
export function noise(x: number, y: number, z: number): number {
  const i = Math.floor(x);
  const j = Math.floor(y);
  const k = Math.floor(z);
  const u = eased(x - i);
  const v = eased(y - j);
  const w = eased(z - k);
  const near = alongX(i, j, k, u) * (1 - v) + alongX(i, j + 1, k, u) * v;
  const far = alongX(i, j, k + 1, u) * (1 - v) + alongX(i, j + 1, k + 1, u) * v;
  return near * (1 - w) + far * w;
}

/** A count with its noun, as in "1 clip" or "12,000 vertices". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** Hands the browser a file to download: one of the server's by its address, or one that was made here. */
export function saveFile(source: string | Blob, name = ''): void {
  const href = typeof source === 'string' ? source : URL.createObjectURL(source);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  if (href !== source) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveJson(value: unknown, name: string): void {
  saveFile(new Blob([`${JSON.stringify(value, undefined, 2)}\n`], { type: 'application/json' }), name);
}

/** Disks allow 255 bytes in a name, and a character takes up to four. */
export const MOST_STEP_BYTES = 200;
/** What Windows forbids in a name, and the names that it keeps for devices. */
const FORBIDDEN = /[<>:"|?*\\/\p{Cc}]/gu;
const DEVICE = /^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i;

/** The folders and file name of a path that was written on any system. */
export function stepsOf(path: string): string[] {
  return path.split(/[\\/]+/).filter(Boolean);
}

/** A name as Windows and macOS compare it: whatever its letter case and however its accents are composed. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase();
}

export function fileNameOf(path: string): string {
  return stepsOf(path).at(-1) ?? '';
}

/** The file's name without its extension. */
export function stemOf(path: string): string {
  return fileNameOf(path).replace(/\.[^.]*$/, '');
}

/** In lower case, without the dot. */
export function extensionOf(path: string): string {
  return /\.([^.]*)$/.exec(fileNameOf(path))?.[1].toLowerCase() ?? '';
}

/** Where a path that a file names would lie, seen from wherever that file's own path starts. */
export function besideFile(file: string, path: string): string {
  return [...stepsOf(file).slice(0, -1), path].join('/');
}

/** Any URL but one of a file on this computer. A scheme of one letter is a drive. */
export function isRemote(path: string): boolean {
  return /^(?!file:\/\/\/)[a-z][a-z\d+.-]+:\/\//i.test(path);
}

/** A name that any system takes for a file or a folder, and does not hide. It may be empty. */
export function safeStep(step: string): string {
  const letters = Array.from(step.replace(FORBIDDEN, '_'));
  // The end is kept, for its extension.
  while (new TextEncoder().encode(letters.join('')).length > MOST_STEP_BYTES) letters.shift();
  return letters
    .join('')
    .replace(/^\.+|[. ]+$/g, '')
    .replace(DEVICE, '_');
}

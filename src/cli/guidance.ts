// What the command line says to someone who does not know it yet.

export const FIRST_STEPS = `
To start:
  rigwright make --prompt "a boy scout" -o scout   a character from words
  rigwright make hero.fbx -o hero                  from a mesh or a picture
  rigwright studio                                 all of it in a browser

Add --help to a command to see its options.`;

/** As one word of a command line. */
function shellWord(text: string): string {
  return /^[\w./\\:-]+$/.test(text) ? text : `"${text}"`;
}

/** A GLB with a new clip has no review, so this says how to see it. */
export function howToFilm(file: string, clip: string): string {
  // The plain name may be that of the video which the move came from.
  const film = file.replace(/\.glb$/i, '.preview.mp4');
  return `To see it: rigwright render ${shellWord(file)} --clip ${shellWord(clip)} -o ${shellWord(film)}`;
}

/** Commander's message for a bad command line, with the mend where it gives none. */
export function withMend(message: string): string {
  return message.startsWith('error: too many arguments')
    ? `${message}Give one input, and put a sentence or a path with spaces in quotes.\n`
    : message;
}

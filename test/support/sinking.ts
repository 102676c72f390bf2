import type { Character } from '../../src/model/character.js';
import type { Clip } from '../../src/model/clip.js';
import { generateClips } from '../../src/motion/clips.js';
import { boxCharacter } from './box-character.js';

/** A body with a sound walk, and a clip that takes it 3 cm into the floor half-way through. */
export function sinkingCharacter(name = 'sink'): Character {
  const character = boxCharacter();
  const [times, values] = [Float32Array.of(0, 0.5, 1), Float32Array.of(0, 0, 0, 0, -0.03, 0, 0, 0, 0)];
  const tracks: Clip['tracks'] = [
    { bone: character.body.root, path: 'translation', interpolation: 'linear', times, values },
  ];
  const sink = { name, duration: 1, loop: true, tracks, morphTracks: [] };
  return { ...character, clips: [...generateClips(character, { names: ['walk'] }).clips, sink] };
}

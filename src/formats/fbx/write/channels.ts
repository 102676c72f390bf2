// A mesh's morphs as blend shape channels. Parts that are written as one mesh share the channels of their like morphs.
import type { Clip } from '../../../model/clip.js';
import type { Morph, Part } from '../../../model/mesh.js';
import type { Warn } from '../../format.js';
import { FULL_SHAPE } from '../deformers.js';
import { constantLines, type Lines, plainLines } from './keys.js';
import { Names } from './names.js';

export interface Channel {
  name: string;
  /** Its weight at rest, in per cent. */
  percent: number;
  /** Its curve in each clip; none if it always rests. */
  curves?: Lines[];
  /** The morphs that it moves: each a part of the full mesh, and an index into that part's morphs. */
  members: { part: number; morph: number }[];
}

/** By morph, the curves of one part in one clip. */
function curvesIn({ morphTracks, duration }: Clip, part: number, morphs: Morph[]): Lines[] {
  const track = morphTracks.find((candidate) => candidate.part === part);
  const lines = track && plainLines(track, duration, (row) => row.map((weight) => FULL_SHAPE * weight));
  return morphs.map(({ weight }, morph) => {
    const rows = lines?.rows.map((row) => [row[morph]]) ?? [[FULL_SHAPE * weight]];
    const moves = lines && rows.some(([percent]) => percent !== rows[0][0]);
    return moves ? { times: lines.times, rows } : constantLines(rows[0], duration);
  });
}

/** Morphs of different parts are one channel if they have one name and always one weight. */
export function channelsOf(parts: Part[], chosen: number[], clips: Clip[], warn: Warn): Channel[] {
  const bySignature = new Map<string, Channel>();
  for (const part of chosen) {
    const { morphs } = parts[part];
    const byClip = clips.map((clip) => curvesIn(clip, part, morphs));
    morphs.forEach(({ name, weight }, morph) => {
      const [percent, curves] = [FULL_SHAPE * weight, byClip.map((lines) => lines[morph])];
      const rests = curves.every(({ rows }) => rows.every(([value]) => value === percent));
      const namesakes = morphs.slice(0, morph).filter((earlier) => earlier.name === name).length;
      const signature = JSON.stringify([name, namesakes, percent, rests || curves]);
      const channel = bySignature.get(signature) ?? { name, percent, curves: rests ? undefined : curves, members: [] };
      channel.members.push({ part, morph });
      bySignature.set(signature, channel);
    });
  }
  const channels = [...bySignature.values()];
  const wanted = channels.map(({ name }) => name);
  return new Names().claimAll(wanted, 'morph', warn).map((name, at) => ({ ...channels[at], name }));
}

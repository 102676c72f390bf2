import { auditCharacter } from '../src/audit/audit.js';
import { triangleCount } from '../src/model/mesh.js';
import { generateClips } from '../src/motion/clips.js';
import { rigAsset } from '../src/pipeline/rig.js';
import { adultOf, saved } from './bodies.js';
import { runBlender } from './processes.js';
import { printTable } from './report.js';

const PEER = 'bench/blender-overlap.py';

/**
 * The audit on one thread, with every check under two skinnings and its own setting up, beside Blender's posing and
 * self-overlap alone, on as many frames of the same clip.
 */
export async function benchAudit(): Promise<void> {
  const { character } = await rigAsset(adultOf(60_000));
  const rows: Record<string, string | number>[] = [];
  for (const clip of generateClips(character, { names: ['walk', 'crouch_walk'] }).clips) {
    const start = performance.now();
    const audit = await auditCharacter(character, { body: character.body, clips: [clip] });
    const [{ frames }] = audit.clips;
    const ours = (performance.now() - start) / frames;
    const file = await saved('moving.glb', { ...character, clips: [clip] });
    const peer = runBlender<{ secondsAFrame: number }>(PEER, file, clip.name, String(frames));
    const theirs = peer && 1000 * peer.report.secondsAFrame;
    rows.push({
      clip: clip.name,
      frames,
      'audit ms a frame': ours,
      ...(theirs && { 'Blender ms a frame': theirs, 'times as fast': theirs / ours }),
    });
  }
  printTable(`audit beside Blender's pose and self-overlap, ${triangleCount(character.mesh)} triangles`, rows);
}

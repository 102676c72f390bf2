// A package's clips, sampled into flat poses. Every character of the package shares them.
import { type AnimationClip, type Interpolant, type KeyframeTrack, type Object3D, Quaternion, Vector3 } from 'three';
import type { Manifest, ManifestClip } from '../formats/manifest.js';
import { DEGREE } from '../math/scalar.js';
import { isMesh, nodesUnder } from './model.js';

/** Where each property lies among a node's numbers in a pose. A mesh's morphs run on to the next node. */
export const SLOTS = { position: 0, quaternion: 3, scale: 7, morphTargetInfluences: 10 };

interface Sampled {
  entry: ManifestClip;
  /** For each node. */
  tracks: { at: number; interpolant: Interpolant }[][];
}

/** Every track has this method, which its published types leave out. */
type Interpolable = KeyframeTrack & { createInterpolant(): Interpolant };

const UP = new Vector3(0, 1, 0);
const [place, way, turn, unturn] = [new Vector3(), new Vector3(), new Quaternion(), new Quaternion()];

export class Tracks {
  readonly rest: Float32Array;
  /** Where each node's numbers start in a pose, and last where they all end. */
  readonly starts = [0];
  private readonly clips = new Map<string, Sampled>();
  /** The starts of the nodes that root motion is put on, or under. */
  private readonly roots: number[];

  constructor(scene: Object3D, animations: readonly AnimationClip[], { clips }: Manifest) {
    const nodes = nodesUnder(scene);
    const values = nodes.map((node) => [
      ...node.position,
      ...node.quaternion,
      ...node.scale,
      ...((isMesh(node) && node.morphTargetInfluences) || []),
    ]);
    for (const [at, { length }] of values.entries()) this.starts.push(this.starts[at] + length);
    this.rest = Float32Array.from(values.flat());
    this.roots = scene.children.filter((node) => !isMesh(node)).map((node) => this.starts[nodes.indexOf(node)]);
    const indexOf = new Map(nodes.map((node, at) => [node.name || node.uuid, at]));
    for (const entry of clips) {
      const take = entry.take ?? entry.name;
      const clip = animations.find(({ name }) => name === take);
      if (!clip) throw new Error(`the model has no clip named "${take}"`);
      const tracks: Sampled['tracks'] = nodes.map(() => []);
      for (const track of clip.tracks) {
        const [name, property] = track.name.split('.');
        const node = indexOf.get(name);
        if (node === undefined) continue;
        const at = this.starts[node] + SLOTS[property as keyof typeof SLOTS];
        tracks[node].push({ at, interpolant: (track as Interpolable).createInterpolant() });
      }
      this.clips.set(entry.name, { entry, tracks });
    }
  }

  /** Writes a clip's pose for some nodes, in place even if it has root motion. */
  sample(name: string, time: number, pose: Float32Array, nodes: readonly number[]): void {
    pose.set(this.rest);
    const clip = this.clips.get(name);
    if (!clip) return;
    for (const node of nodes)
      for (const { at, interpolant } of clip.tracks[node]) {
        const values = interpolant.evaluate(time);
        // `set` costs more than it saves on so few numbers.
        for (let part = 0; part < values.length; part++) pose[at + part] = values[part];
      }
    if (clip.entry.rootMotion) this.takeOutRoute(clip.entry, time, pose);
  }

  /** Only the even travel and turn that the manifest states, so a capture keeps its own surges. */
  private takeOutRoute(entry: ManifestClip, time: number, pose: Float32Array): void {
    const { speed = 0, direction = [0, 0, 1], turn: degrees = 0, duration } = entry;
    unturn.setFromAxisAngle(UP, (-degrees * DEGREE * time) / (duration || 1));
    for (const start of this.roots) {
      place.fromArray(pose, start).addScaledVector(way.fromArray(direction), -speed * time);
      place.applyQuaternion(unturn).toArray(pose, start);
      turn.fromArray(pose, start + SLOTS.quaternion).premultiply(unturn);
      turn.toArray(pose, start + SLOTS.quaternion);
    }
  }
}

// Blends a frame's clips and actions onto a model.
import { type Object3D, Quaternion } from 'three';
import type { Manifest } from '../formats/manifest.js';
import { lerp } from '../math/scalar.js';
import { legsOf } from './legs.js';
import type { Frame } from './locomotion.js';
import { isMesh, isUnder, type Model } from './model.js';
import { SLOTS, type Tracks } from './tracks.js';

const [from, to] = [new Quaternion(), new Quaternion()];

/** Where the body above the legs starts: a person's spine, or a beast's neck. */
function upperBodyOf(model: Model, manifest: Manifest): Object3D {
  const hips = legsOf(model, manifest).map(({ upper }) => upper);
  if (!manifest.bones.head || hips.length === 0) return model.carrier;
  let top = model.bone(manifest.bones.head);
  const bearsLeg = (bone: Object3D): boolean => hips.some((hip) => isUnder(hip, bone));
  while (top.parent && !bearsLeg(top.parent)) top = top.parent;
  return top;
}

export class Poser {
  private readonly pose: Float32Array;
  private readonly other: Float32Array;
  private readonly layers: Set<string>;
  /** For each node, whether it takes the whole of an action, and of a layer. */
  private readonly masks: { action: boolean[]; layer: boolean[] };

  constructor(
    private readonly model: Model,
    private readonly tracks: Tracks,
    manifest: Manifest,
  ) {
    this.pose = tracks.rest.slice();
    this.other = tracks.rest.slice();
    this.layers = new Set(manifest.clips.filter(({ layer }) => layer).map(({ name }) => name));
    const [top, maw] = [upperBodyOf(model, manifest), manifest.maw?.bones.map((name) => model.bone(name)) ?? []];
    this.masks = {
      action: model.nodes.map((node) => isMesh(node) || (isUnder(node, top) && !maw.includes(node))),
      layer: model.nodes.map((node) => maw.includes(node)),
    };
  }

  /** Poses only `nodes`, which are indices into the model's. */
  apply({ clips, actions }: Frame, nodes: readonly number[]): void {
    const { tracks, pose, other } = this;
    if (clips.length === 0) pose.set(tracks.rest);
    let total = 0;
    for (const { name, time, weight } of clips) {
      tracks.sample(name, time, total > 0 ? other : pose, nodes);
      if (total > 0) this.blendIn(nodes, () => weight / (total + weight));
      total += weight;
    }
    for (const { name, time, weight, whole } of actions) {
      const isLayer = this.layers.has(name);
      const { action, layer } = this.masks;
      tracks.sample(name, time, other, nodes);
      if (isLayer) this.blendIn(nodes, (node) => (layer[node] ? weight : 0));
      else this.blendIn(nodes, (node) => (layer[node] ? 0 : weight * (action[node] ? 1 : whole)));
    }
    this.write(nodes);
  }

  private blendIn(nodes: readonly number[], shareOf: (node: number) => number): void {
    const { pose, other } = this;
    const { starts } = this.tracks;
    for (const node of nodes) {
      const share = shareOf(node);
      if (share === 0) continue;
      const rotation = starts[node] + SLOTS.quaternion;
      from.fromArray(pose, rotation).slerp(to.fromArray(other, rotation), share);
      for (let at = starts[node]; at < starts[node + 1]; at++) pose[at] = lerp(pose[at], other[at], share);
      from.toArray(pose, rotation);
    }
  }

  private write(nodes: readonly number[]): void {
    const { pose } = this;
    for (const at of nodes) {
      const [node, start] = [this.model.nodes[at], this.tracks.starts[at]];
      node.position.fromArray(pose, start + SLOTS.position);
      node.quaternion.fromArray(pose, start + SLOTS.quaternion);
      node.scale.fromArray(pose, start + SLOTS.scale);
      const morphs = (isMesh(node) && node.morphTargetInfluences) || [];
      for (let morph = 0; morph < morphs.length; morph++)
        morphs[morph] = pose[start + SLOTS.morphTargetInfluences + morph];
    }
  }
}

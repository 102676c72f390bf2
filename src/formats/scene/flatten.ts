import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import * as vec3 from '../../math/vec3.js';
import { assembleMesh } from '../../model/assemble.js';
import type { Asset, Rig } from '../../model/character.js';
import type { Clip, Track } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { type Mesh, vertexCount } from '../../model/mesh.js';
import { identityPose, NO_BONE, type Skeleton } from '../../model/skeleton.js';
import { emptySkin, MAX_INFLUENCES, type Skin } from '../../model/skin.js';
import { EXPORT_AGAIN, type Warn } from '../format.js';
import { checkDepth } from '../soundness.js';
import { bakePart } from './bake.js';
import { type Binding, findBindPose } from './bind-pose.js';
import { limitInfluences, rigidSkin, weightedJoints } from './influences.js';
import type { Scene, SceneNode, ScenePart } from './scene.js';

const PATHS = ['translation', 'rotation', 'scale'] as const;
/** A change in a transform's component below this is rounding. */
const UNCHANGED = 1e-6;

/** The given nodes and all their ancestors, each after its parent and otherwise in the order given. */
export function withAncestors(nodes: Pick<SceneNode, 'parent'>[], wanted: Iterable<number>): number[] {
  const ordered = new Set<number>();
  for (const start of wanted) {
    const chain: number[] = [];
    for (let node = start; node !== NO_BONE && !ordered.has(node); node = nodes[node].parent) {
      if (chain.push(node) > nodes.length) throw new InputError(`a node is its own ancestor; ${EXPORT_AGAIN}`);
    }
    for (const node of chain.reverse()) ordered.add(node);
  }
  return [...ordered];
}

/** Refuses too many nodes, a loop of parents, and too long a line of them. */
export function checkNodes(nodes: Pick<SceneNode, 'parent'>[]): void {
  checkLimit('nodes', nodes.length);
  checkDepth(
    nodes.map(({ parent }) => parent),
    withAncestors(nodes, nodes.keys()),
  );
}

/** The nodes, with those that have a place in `pinned` moved there, and each one's transform in model space. */
function placeNodes(
  original: SceneNode[],
  pinned = new Map<number, mat4.Mat4>(),
): { nodes: SceneNode[]; worlds: mat4.Mat4[] } {
  const [nodes, worlds] = [[...original], original.map(() => mat4.IDENTITY)];
  for (const node of withAncestors(original, original.keys())) {
    const [above, target] = [worlds[nodes[node].parent] ?? mat4.IDENTITY, pinned.get(node)];
    if (target) nodes[node] = { ...nodes[node], ...mat4.decompose(mat4.multiply(mat4.invert(above), target)) };
    const { translation, rotation, scale } = nodes[node];
    worlds[node] = mat4.multiply(above, mat4.compose(translation, rotation, scale));
  }
  return { nodes, worlds };
}

function placementOf({ node, offset = mat4.IDENTITY }: ScenePart, worlds: mat4.Mat4[]): mat4.Mat4 {
  return mat4.multiply(worlds[node], offset);
}

function buildSkeleton(nodes: SceneNode[], bones: number[], boneOf: Int32Array): Skeleton {
  const rest = identityPose(bones.length);
  bones.forEach((node, bone) => {
    vec3.write(rest.translations, bone, nodes[node].translation);
    quat.write(rest.rotations, bone, nodes[node].rotation);
    vec3.write(rest.scales, bone, nodes[node].scale);
  });
  const parents = Int32Array.from(bones, (node) => boneOf[nodes[node].parent] ?? NO_BONE);
  return { names: bones.map((node) => nodes[node].name), parents, rest };
}

/** Where the rest pose has moved away from the saved one, a clip must hold the saved value that it relied on. */
function holdSavedPose(clip: Clip, saved: SceneNode[], rest: SceneNode[]): Track[] {
  const driven = new Set(clip.tracks.map(({ bone, path }) => `${bone} ${path}`));
  const held = saved.flatMap((node, bone) =>
    PATHS.filter((path) => !driven.has(`${bone} ${path}`))
      .filter((path) => node[path].some((value, axis) => Math.abs(value - rest[bone][path][axis]) > UNCHANGED))
      .map((path): Track => {
        return {
          bone,
          path,
          times: Float32Array.of(0),
          values: Float32Array.from(node[path]),
          interpolation: 'linear',
        };
      }),
  );
  return [...clip.tracks, ...held];
}

/** For each part, the nodes that its skin's joint numbers stand for. A rigid part has one: the nearest that moves. */
function carriersOf({ nodes, parts, clips, bones = [], roles = {} }: Scene): { carriers: number[][]; bones: number[] } {
  const joints = parts.flatMap(({ influences }) => influences?.skin.joints ?? []);
  const animated = clips.flatMap((clip) => clip.tracks.map((track) => track.bone));
  const moving = new Set([...joints, ...animated, ...bones, ...Object.values(roles)]);
  const carriers = parts.map(({ node, influences }) => {
    return influences?.skin.joints ?? [withAncestors(nodes, [node]).findLast((above) => moving.has(above)) ?? node];
  });
  const wanted = [...new Set([...moving, ...carriers.flat()])].sort((a, b) => a - b);
  return { carriers, bones: withAncestors(nodes, wanted) };
}

function poolSkins(mesh: Mesh, skins: Skin[], bonesByPart: number[][]): Skin {
  const pooled = emptySkin(vertexCount(mesh));
  skins.forEach(({ joints, weights }, part) => {
    const first = MAX_INFLUENCES * mesh.parts[part].firstVertex;
    pooled.weights.set(weights, first);
    for (let slot = 0; slot < joints.length; slot++)
      if (weights[slot] > 0) pooled.joints[first + slot] = bonesByPart[part][joints[slot]];
  });
  return pooled;
}

/** The nodes that are bones as a skeleton, with the clips and roles renumbered to match. */
function skeletonOf(
  scene: Scene,
  bones: number[],
  rest: SceneNode[],
): Pick<Rig, 'skeleton' | 'boneRoles'> & { clips: Clip[]; boneOf: Int32Array } {
  checkLimit('bones', bones.length);
  checkLimit('keys', bones.length * scene.clips.length);
  const boneOf = new Int32Array(scene.nodes.length).fill(NO_BONE);
  for (const [bone, node] of bones.entries()) boneOf[node] = bone;
  const roles = Object.entries(scene.roles ?? {});
  const clips = scene.clips.map((clip) => ({
    ...clip,
    tracks: holdSavedPose(clip, scene.nodes, rest).map((track) => ({ ...track, bone: boneOf[track.bone] })),
  }));
  return {
    skeleton: buildSkeleton(rest, bones, boneOf),
    ...(roles.length > 0 && { boneRoles: Object.fromEntries(roles.map(([role, node]) => [role, boneOf[node]])) }),
    clips,
    boneOf,
  };
}

/** The skeleton and clips of a scene that has no skin. Every node is a bone, and the saved pose is the rest pose. */
export function flattenBones(scene: Scene): Pick<Rig, 'skeleton' | 'boneRoles'> & { clips: Clip[] } {
  const { boneOf: _, ...flat } = skeletonOf(scene, withAncestors(scene.nodes, scene.nodes.keys()), scene.nodes);
  return flat;
}

/**
 * Bakes a node graph into one mesh in model space. A scene with skins, clips or roles also gets one rig, whose rest pose is
 * the bind pose and under which every part moves as it did in the file.
 */
export function flattenScene(scene: Scene, warn: Warn): Asset {
  const { parts } = scene;
  const skins = parts.map(({ source, influences }) =>
    influences ? limitInfluences(influences, warn) : rigidSkin(vertexCount(source)),
  );
  const saved = placeNodes(scene.nodes);
  const bindings = parts.flatMap(({ source: { positions }, influences }, part): Binding[] =>
    influences
      ? [
          {
            skin: influences.skin,
            weighted: weightedJoints(skins[part]),
            positions,
            world: placementOf(parts[part], saved.worlds),
          },
        ]
      : [],
  );
  const rest = placeNodes(scene.nodes, findBindPose(bindings, saved.worlds, warn));
  const sources = parts.map(({ source, influences }, part) => {
    const skin = influences?.skin;
    const matrices = skin?.joints.map((joint, at) => mat4.multiply(rest.worlds[joint], skin.inverseBinds[at]));
    return bakePart(source, skins[part], matrices ?? [placementOf(parts[part], rest.worlds)]);
  });
  const mesh = assembleMesh(sources, scene.materials, scene.images);
  const roles = Object.entries(scene.roles ?? {});
  if (bindings.length === 0 && scene.clips.length === 0 && roles.length === 0) return { mesh, clips: [] };

  const { carriers, bones } = carriersOf(scene);
  const { clips, boneOf, ...named } = skeletonOf(scene, bones, rest.nodes);
  const bonesByPart = carriers.map((nodes) => nodes.map((node) => boneOf[node]));
  const skinJoints = [...new Set(bonesByPart.flat())].sort((a, b) => a - b);
  return { mesh, rig: { ...named, skin: poolSkins(mesh, skins, bonesByPart), skinJoints }, clips };
}

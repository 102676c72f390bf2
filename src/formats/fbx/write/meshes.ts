import { range } from '../../../math/scalar.js';
import type { Asset } from '../../../model/character.js';
import type { Part } from '../../../model/mesh.js';
import type { Warn } from '../../format.js';
import { addBindPose, type FbxBone } from './bones.js';
import { type FbxBuilder, SCENE_ROOT } from './builder.js';
import { type Channel, channelsOf } from './channels.js';
import { addShapes, addSkin } from './deformers.js';
import { addGeometry } from './geometry.js';
import type { Names } from './names.js';
import type { CornerPaint } from './paint.js';
import { type Shape, weldPoints } from './points.js';
import { properties } from './properties.js';

export interface MeshContext {
  builder: FbxBuilder;
  bones: FbxBone[];
  /** The id of each material that is in use. */
  materials: Map<number, bigint>;
  paint: CornerPaint;
  /** Those of the nodes. */
  names: Names;
  unitsAMetre: number;
  warn: Warn;
}

export interface PlacedChannel extends Channel {
  id: bigint;
}

interface MeshPlan {
  name: string;
  parent: bigint;
  source: Asset;
  parts: Part[];
  channels: Channel[];
  /** For each part of the full mesh, the source's own, if it has one. */
  counterparts: (Part | undefined)[];
}

const GROUP_NAME = 'Character';

/** A level has the full mesh's parts in order, less those that were simplified away. */
function counterpartsOf(full: Part[], level: Part[]): (Part | undefined)[] {
  let next = 0;
  return full.map(({ name, material }) =>
    level[next]?.name === name && level[next].material === material ? level[next++] : undefined,
  );
}

/**
 * One mesh a level, side by side under an LOD group. Unity builds its own group from the names, and Unreal reads the
 * node, whose children it takes for one level each.
 */
function planLevels(asset: Asset, levels: readonly Asset[], { builder, names, warn }: MeshContext): MeshPlan[] {
  const { parts } = asset.mesh;
  const group = names.claim(GROUP_NAME, GROUP_NAME);
  const parent = builder.addModel(group, 'LodGroup', SCENE_ROOT);
  builder.connect(builder.add('NodeAttribute', group, 'LodGroup', [properties()]), parent);
  const channels = channelsOf(parts, range(parts.length), asset.clips, warn);
  return [asset, ...levels].map((source, level) => ({
    name: names.claim(`${group}_LOD${level}`, group),
    parent,
    source,
    parts: source.mesh.parts,
    channels,
    counterparts: counterpartsOf(parts, source.mesh.parts),
  }));
}

/** A mesh for each name among the parts, as the artist had them. */
function planParts(asset: Asset, { names, warn }: MeshContext): MeshPlan[] {
  const { parts } = asset.mesh;
  return [...new Set(parts.map(({ name }) => name))].map((name) => {
    const chosen = range(parts.length).filter((part) => parts[part].name === name);
    return {
      name: names.claim(name, 'mesh'),
      parent: SCENE_ROOT,
      source: asset,
      parts: chosen.map((part) => parts[part]),
      channels: channelsOf(parts, chosen, asset.clips, warn),
      counterparts: parts,
    };
  });
}

function shapeOf({ members }: Channel, counterparts: MeshPlan['counterparts']): Shape {
  return members.flatMap((member) => {
    const part = counterparts[member.part];
    const morph = part?.morphs[member.morph];
    return part && morph ? [{ part, morph }] : [];
  });
}

function addMesh(plan: MeshPlan, context: MeshContext): { node: bigint; channels: PlacedChannel[] }[] {
  const { name, source, parts, channels } = plan;
  const { builder, bones, materials, paint, unitsAMetre } = context;
  const shapes = channels.map((channel) => shapeOf(channel, plan.counterparts));
  const points = weldPoints(source, parts, shapes);
  if (points.vertexOfPoint.length === 0) {
    context.warn(`the mesh "${name}" has no face with any area, and is not in the FBX`);
    return [];
  }
  const slots = [...new Set(parts.map(({ material }) => material))];
  const node = builder.addModel(name, 'Mesh', plan.parent);
  const id = builder.connect(
    addGeometry(builder, { name, mesh: source.mesh, points, slots, paint, unitsAMetre }),
    node,
  );
  for (const material of slots.flatMap((slot) => materials.get(slot) ?? [])) builder.connect(material, node);
  const deformed = { id, name, points, unitsAMetre };
  if (source.rig) addSkin(builder, deformed, source.rig, bones);
  const ids = addShapes(builder, deformed, channels, shapes);
  return [{ node, channels: channels.map((channel, at) => ({ ...channel, id: ids[at] })) }];
}

/** Adds the meshes with their skins and shapes, and returns all of their blend shape channels. */
export function addMeshes(asset: Asset, levels: readonly Asset[], context: MeshContext): PlacedChannel[] {
  const plans = levels.length > 0 ? planLevels(asset, levels, context) : planParts(asset, context);
  const meshes = plans.flatMap((plan) => addMesh(plan, context));
  const nodes = new Set([...plans.map(({ parent }) => parent), ...meshes.map(({ node }) => node)]);
  nodes.delete(SCENE_ROOT);
  if (asset.rig) addBindPose(context.builder, context.bones, [...nodes]);
  return meshes.flatMap(({ channels }) => channels);
}

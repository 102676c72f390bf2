// FBX's node transform, as the FBX SDK's manual gives it under "Computing transformation matrices".
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { DEGREE } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Warn } from '../format.js';
import { type FbxObject, linked, type Properties } from './document.js';

/** The properties of a model that takes drive. */
export const CHANNELS = ['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling'] as const;
export type Channel = (typeof CHANNELS)[number];

/** A model's channel as saved, or at some moment of a take. */
export type ChannelValue = (model: FbxObject, channel: Channel) => vec3.Vec3;

const ONE: vec3.Vec3 = [1, 1, 1];
const AXES = [vec3.X, vec3.Y, vec3.Z];
/** By `RotationOrder`: the axes in the order in which they turn. */
const ROTATION_ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 2, 0],
  [1, 0, 2],
  [2, 0, 1],
  [2, 1, 0],
];
/** The `InheritType` of Maya's "segment scale compensate": a parent's scale moves the node but does not scale it. */
const IGNORES_PARENT_SCALE = 2;
/** The `InheritType` under which a parent's scale stretches a node along the node's own axes, so that nothing shears. */
const TURNS_PARENT_SCALE = 0;
const METRES_A_CENTIMETRE = 0.01;

export function fromEuler(degrees: vec3.Vec3, order = ROTATION_ORDERS[0]): quat.Quat {
  return quat.product(...order.toReversed().map((axis) => quat.fromAxisAngle(AXES[axis], degrees[axis] * DEGREE)));
}

function byAxis(value: (axis: number) => number): vec3.Vec3 {
  return [value(0), value(1), value(2)];
}

export const savedValue: ChannelValue = ({ properties }, channel) =>
  properties.vector(channel) ?? (channel === 'Lcl Scaling' ? ONE : vec3.ZERO);

/** A model may also be connected to a property of another, such as the target that it looks at. */
export function parentOf(model: FbxObject): FbxObject | undefined {
  return linked(
    model.parents.filter(({ property }) => property === ''),
    'Model',
  )[0];
}

/** The parent whose scale a model undoes, if it does so. */
export function compensatedParent(model: FbxObject): FbxObject | undefined {
  return model.properties.number('InheritType') === IGNORES_PARENT_SCALE ? parentOf(model) : undefined;
}

/** The model and its ancestors. The caller has checked that none is its own ancestor. */
export function lineageOf(model: FbxObject): FbxObject[] {
  const lineage: FbxObject[] = [];
  for (let at: FbxObject | undefined = model; at; at = parentOf(at)) lineage.push(at);
  return lineage;
}

/** The saved scale that a model takes along its own axes, where that is uneven and so differs from glTF's way. */
function turnedScaleOf(model: FbxObject): vec3.Vec3 | undefined {
  if ((model.properties.number('InheritType') ?? TURNS_PARENT_SCALE) !== TURNS_PARENT_SCALE) return undefined;
  const scales = lineageOf(model)
    .slice(1)
    .map((above) => savedValue(above, 'Lcl Scaling'));
  const total = byAxis((axis) => scales.reduce((product, scale) => product * Math.abs(scale[axis]), 1));
  return total[0] === total[1] && total[1] === total[2] ? undefined : total;
}

/** For each axis of a turned node, how much more glTF would stretch it under a scale. Exact for quarter turns. */
function excessStretch(inherited: vec3.Vec3, rotation: quat.Quat): vec3.Vec3 {
  return byAxis((axis) => {
    const turned = quat.rotate(rotation, AXES[axis]);
    return vec3.length(byAxis((along) => inherited[along] * turned[along])) / inherited[axis];
  });
}

/** Folds a model's pivots, offsets and fixed rotations into one translation, rotation and scale, given its channels. */
export function localTransformOf(model: FbxObject): (channelOf: ChannelValue) => mat4.Transform {
  const { properties } = model;
  const vector = (name: string): vec3.Vec3 => properties.vector(name) ?? vec3.ZERO;
  const isActive = Boolean(properties.number('RotationActive'));
  const [before, after] = ['PreRotation', 'PostRotation'].map((name) => fromEuler(isActive ? vector(name) : vec3.ZERO));
  const order = ROTATION_ORDERS[isActive ? (properties.number('RotationOrder') ?? 0) : 0];
  const [rotationPivot, scalingPivot] = [vector('RotationPivot'), vector('ScalingPivot')];
  const outer = vec3.add(vector('RotationOffset'), rotationPivot);
  const inner = vec3.sub(vec3.add(vector('ScalingOffset'), scalingPivot), rotationPivot);
  const [compensated, turnedScale] = [compensatedParent(model), turnedScaleOf(model)];
  return (channelOf) => {
    const [shift, angles, scale] = CHANNELS.map((channel) => channelOf(model, channel));
    const rotation = quat.product(before, fromEuler(angles, order), quat.invert(after));
    const arm = quat.rotate(
      rotation,
      byAxis((axis) => inner[axis] - scale[axis] * scalingPivot[axis]),
    );
    const excess = turnedScale ? excessStretch(turnedScale, rotation) : ONE;
    const undone = compensated ? channelOf(compensated, 'Lcl Scaling') : excess;
    return {
      translation: vec3.add(vec3.add(shift, outer), arm),
      rotation,
      scale: byAxis((axis) => scale[axis] / (undone[axis] || 1)),
    };
  };
}

/** The transform that moves a model's mesh and not its children. */
export function geometricTransformOf({ properties }: FbxObject): mat4.Mat4 {
  return mat4.compose(
    properties.vector('GeometricTranslation') ?? vec3.ZERO,
    fromEuler(properties.vector('GeometricRotation') ?? vec3.ZERO),
    properties.vector('GeometricScaling') ?? ONE,
  );
}

/** From a file's axes and units to metres, with Y up and the front at +Z. */
export function conversionOf(settings: Properties, warn: Warn): mat4.Mat4 {
  const stated = settings.number('UnitScaleFactor') ?? 1;
  const unit = METRES_A_CENTIMETRE * (stated > 0 ? stated : 1);
  // The file's axes that become X, Y and Z. As columns, they make the way back.
  const [x, y, z] = ['CoordAxis', 'UpAxis', 'FrontAxis'].map((name, usual) => {
    const sign = (settings.number(`${name}Sign`) ?? 1) < 0 ? -1 : 1;
    return vec3.scale(AXES[settings.number(name) ?? usual] ?? vec3.ZERO, sign / unit);
  });
  const back = mat4.fromColumns(x, y, z, vec3.ZERO);
  if (mat4.determinant(back) !== 0) return mat4.invert(back);
  warn('the axes in its settings contradict each other; it was read as it is stored');
  return mat4.compose(vec3.ZERO, quat.IDENTITY, vec3.scale(ONE, unit));
}

// The shapes of the lower face, as the way that each vertex moves. Lengths are in the jaw's unit.
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side, sideSign } from '../../model/body.js';
import { capitalised } from '../../model/words.js';
import { bell, type Shape } from './eye-shapes.js';
import { across, centreOf, type FaceMap, jawUnit, type Line, lensAt, lineAt, middleOf, widthOf } from './map.js';

const JAW_OPENING = 15 * DEGREE;

interface Mouth {
  map: FaceMap;
  seam: Line;
  unit: number;
}

function onSkin(shape: Shape): Shape {
  return (vertex) => (vertex.kind === 'skin' ? shape(vertex) : vec3.ZERO);
}

function together(...shapes: Shape[]): Shape {
  return (vertex) => shapes.reduce((total, shape) => vec3.add(total, shape(vertex)), vec3.ZERO);
}

/** Moves the flesh round a point of one side. `move` is outwards, up and forwards. */
function push({ seam, unit }: Mouth, side: Side, centre: Vec3, radii: Vec3, move: Vec3): Shape {
  const [sign, [middle]] = [sideSign(side), middleOf(seam)];
  return onSkin(({ point }) => {
    // A parabola along the lips, so that both sides together bend them into an arc.
    const own = clamp(0.27 + (1.46 * sign * (point[0] - middle)) / widthOf(seam), 0, 1) ** 2;
    return vec3.scale([sign * move[0], move[1], move[2]], unit * own * bell(point, centre, radii, unit));
  });
}

/** Moves one lip, which is -1 for the upper, on one side or both. */
function moveLip(mouth: Mouth, lip: number, move: Vec3, side?: Side): Shape {
  const { seam, unit } = mouth;
  return onSkin((vertex) => {
    const { point } = vertex;
    const own = side ? smoothstep(-0.6, 0.6, sideSign(side) * across(seam, point[0])) : 1;
    const near = bell(point, lineAt(seam, point[0]), [1, 0.5, 0.55], unit);
    return vec3.scale(move, unit * own * near * lensAt(seam, point[0]) * clamp((1 + lip * vertex.lip) / 2, 0, 1));
  });
}

/** Draws the corners in by a share of their way to the middle, and pushes the lips out. */
function gather({ seam, unit }: Mouth, share: number, out: number): Shape {
  const centre = middleOf(seam);
  const reach = Math.max(1.15, (1.4 * widthOf(seam)) / unit);
  return onSkin(({ point }) => {
    const near = bell(point, centre, [reach, 0.62, 1.3], unit);
    const lips = bell(point, lineAt(seam, point[0]), [0.5, 0.42, 0.7], unit);
    return [share * near * (centre[0] - point[0]), 0, unit * out * (0.5 * near + 0.5 * lips)];
  });
}

function sideShapes(mouth: Mouth, side: Side): Record<string, Shape> {
  const { map, seam, unit } = mouth;
  const corner = side === 'left' ? seam[seam.length - 1] : seam[0];
  const eye = centreOf(map.eyes[side]);
  const cheek = vec3.addScaled(vec3.lerp(corner, eye, 0.52), vec3.X, 0.12 * sideSign(side) * unit);
  const nostril = vec3.lerp(vec3.lerp(middleOf(seam), corner, 0.65), eye, 0.42);
  const underEye =
    (shape: Shape): Shape =>
    (vertex) =>
      vec3.scale(
        shape(vertex),
        smoothstep(0, 0.25 * unit, lineAt(map.eyes[side].lower, vertex.point[0])[1] - vertex.point[1] + 0.03 * unit),
      );
  const cheekUp = underEye(push(mouth, side, cheek, [0.6, 0.55, 0.8], [0.015, 0.06, 0.04]));
  return {
    mouthSmile: together(
      push(mouth, side, corner, [0.62, 0.65, 0.9], [0.11, 0.14, -0.055]),
      cheekUp,
      moveLip(mouth, -1, [0, 0.04, 0], side),
    ),
    mouthFrown: push(mouth, side, corner, [0.55, 0.6, 0.8], [0.02, -0.1, -0.01]),
    mouthStretch: push(mouth, side, corner, [0.7, 0.6, 0.9], [0.11, -0.025, -0.04]),
    mouthUpperUp: moveLip(mouth, -1, [0, 0.085, 0.015], side),
    mouthLowerDown: moveLip(mouth, 1, [0, -0.09, 0.02], side),
    cheekSquint: cheekUp,
    noseSneer: underEye(push(mouth, side, nostril, [0.4, 0.45, 0.7], [0, 0.09, 0.01])),
  };
}

export function lowerShapes(map: FaceMap, seam: Line, hinge: Vec3): Record<string, Shape> {
  const unit = jawUnit(map, seam);
  const mouth = { map, seam, unit };
  const slideJaw =
    (move: Vec3): Shape =>
    ({ jaw }) =>
      vec3.scale(move, unit * jaw);
  const slideLips = (way: number): Shape =>
    onSkin(({ point }) => [way * 0.16 * unit * bell(point, middleOf(seam), [1.1, 0.65, 1.1], unit), 0, 0]);
  const puff = (side: Side): Shape => {
    const [x, y, z] = side === 'left' ? seam[seam.length - 1] : seam[0];
    return push(
      mouth,
      side,
      [x + 0.42 * sideSign(side) * unit, y + 0.05 * unit, z - 0.25 * unit],
      [0.6, 0.65, 0.8],
      [0.13, 0, 0.08],
    );
  };
  const opening = quat.fromAxisAngle(vec3.X, JAW_OPENING);
  const sided = SIDES.flatMap((side) =>
    Object.entries(sideShapes(mouth, side)).map(([name, shape]) => [name + capitalised(side), shape]),
  );
  return {
    jawOpen: ({ point, jaw }) =>
      vec3.scale(vec3.sub(quat.rotate(opening, vec3.sub(point, hinge)), vec3.sub(point, hinge)), jaw),
    jawLeft: slideJaw([0.13, 0, 0]),
    jawRight: slideJaw([-0.13, 0, 0]),
    jawForward: slideJaw([0, 0, 0.1]),
    mouthPucker: gather(mouth, 0.5, 0.14),
    mouthFunnel: together(
      gather(mouth, 0.3, 0.1),
      moveLip(mouth, -1, [0, 0.06, 0.03]),
      moveLip(mouth, 1, [0, -0.08, 0.04]),
    ),
    mouthLeft: slideLips(1),
    mouthRight: slideLips(-1),
    cheekPuff: together(...SIDES.map(puff)),
    ...Object.fromEntries(sided),
  };
}

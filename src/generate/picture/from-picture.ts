// One picture to an unrigged character whose joints are known.
import { boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import type { Vec3 } from '../../math/vec3.js';
import { assembleMesh } from '../../model/assemble.js';
import { bySide } from '../../model/body.js';
import type { ImageCodecs } from '../../model/codecs.js';
import { createMaterial, type RgbaImage, textureUse } from '../../model/material.js';
import { moveJoints } from '../../rig/humanoid/joints.js';
import type { KnownHumanoid } from '../../rig/known.js';
import type { Networks } from '../../vision/networks.js';
import { statedHeight } from '../description/check.js';
import { HEIGHTS } from '../description/choices.js';
import type { Generated } from '../generated.js';
import { faceMapOf, readFace } from './face.js';
import { type Figure, figureOf } from './figure.js';
import { readFigure } from './read-figure.js';
import { regionsOf } from './regions.js';
import { frontIouOf, surfaceOf, textured } from './surface.js';

export interface FromPictureOptions {
  codecs: ImageCodecs;
  networks: Networks;
  /** In metres. */
  height?: number;
}

export interface PictureCharacter extends Generated {
  /** The area that the mesh, put back into the picture's pose, shares with the cut-out, over the area that they cover. */
  frontIou: number;
  /** What its joints were read from. */
  pose: 'landmarks' | 'outline';
}

const LEAST_IOU = 0.9;

function knownOf({ joints, digits, head }: Figure, toModel: mat4.Mat4): KnownHumanoid {
  const move = (point: Vec3): Vec3 => mat4.transformPoint(toModel, point);
  return {
    joints: moveJoints(joints, move),
    digits: bySide((side) => digits[side].map(({ name, points }) => ({ name, points: points.map(move) }))),
    face: head?.landmarks && faceMapOf(head.landmarks.map(move)),
  };
}

/** A picture with no whole figure in it is an `InputError` that says why. */
export async function characterFromPicture(image: RgbaImage, options: FromPictureOptions): Promise<PictureCharacter> {
  const { codecs, networks } = options;
  const height = statedHeight(options.height ?? HEIGHTS.adult);
  const { subject, pose } = await readFigure(image, networks);
  const face = pose.head && (await readFace(subject, pose.head, networks));
  const figure = figureOf(subject, pose, regionsOf(subject, pose), face);
  const surface = await surfaceOf(subject, figure);
  const frontIou = frontIouOf(subject, figure, surface);
  const { texture, uvs, positions, ...rest } = await textured(subject, figure, surface);

  const { min, max } = boundsOf(positions);
  const scale = height / (max[1] - min[1]);
  const toModel = mat4.compose([0, -scale * min[1], 0], undefined, [scale, scale, scale]);
  const mesh = assembleMesh(
    [{ name: 'body', material: 0, positions: mat4.transformAll(toModel, positions), uvs: [uvs], ...rest }],
    [createMaterial({ name: 'picture', roughness: 0.9, textures: { baseColor: textureUse(0) } })],
    [{ name: 'picture', mimeType: 'image/png', bytes: await codecs.encodePng(texture) }],
  );
  const misfit = `the body matches the picture's outline by only ${frontIou.toFixed(2)} (IoU); thin lines are thickened, and loose bits left out`;
  return {
    asset: { mesh, clips: [] },
    plan: 'humanoid',
    known: knownOf(figure, toModel),
    warnings: [...pose.warnings, ...(frontIou < LEAST_IOU ? [misfit] : [])],
    frontIou,
    pose: pose.source,
  };
}

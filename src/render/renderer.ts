import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { InputError } from '../model/errors.js';
import type { RgbaImage } from '../model/material.js';
import { applyMorphs } from '../model/mesh.js';
import type { Pose } from '../model/skeleton.js';
import { Skinner, type SkinningMethod, type Vertices } from '../model/skinning.js';
import { poseMorphWeights } from '../model/smpl.js';
import { createWall, drawFloor } from './backdrop.js';
import type { Camera } from './camera.js';
import { type ContactShadow, castContactShadow } from './contact-shadow.js';
import { drawSkeleton } from './overlays.js';
import { Rasterizer } from './rasterizer.js';
import type { Scene } from './scene.js';

/** How a body is drawn, whatever its pose and the camera. */
export interface Style {
  /** `linear` by default, as engines skin. */
  method?: SkinningMethod;
  /** Draws the bones and joints through the body. */
  skeleton?: boolean;
  /** Linear RGB, three floats a vertex, drawn as matt clay in place of the materials. */
  colors?: Float32Array;
  /** On by default. */
  floor?: boolean;
}

/** Everything that decides one picture of a scene. */
export interface Shot extends Style {
  camera: Camera;
  /** The rest pose by default. */
  pose?: Pose;
  /** Drawn in place of the posed mesh's own, as for a morph. */
  vertices?: Required<Vertices>;
  /** How far a game would have carried the body by now. The floor's marks slide back by as much. */
  travelled?: Vec3;
}

/** Each pixel takes 68 bytes of the kernel's memory while it is drawn. */
const MAX_SIDE_PIXELS = 4096;

export function checkPictureSize(width: number, height: number): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE_PIXELS)) {
    throw new InputError(
      `a picture's sides must be from 1 to ${MAX_SIDE_PIXELS} whole pixels, not ${width} by ${height}`,
    );
  }
}

function showAlike(one: Shot, other: Shot): boolean {
  const keys = ['pose', 'method', 'vertices', 'colors'] as const;
  return one.camera.scale === other.camera.scale && keys.every((key) => one[key] === other[key]);
}

/** Draws one scene many times. Make one and keep it: the first picture pays for the textures. */
export class Renderer {
  private readonly rasterizer: Rasterizer;
  private readonly skinner?: Skinner;

  constructor(private readonly scene: Scene) {
    const { mesh, rig } = scene;
    this.rasterizer = new Rasterizer(scene);
    this.skinner = rig && new Skinner(mesh, rig.skin, rig.skeleton);
  }

  draw(shot: Shot): RgbaImage {
    return this.drawAll([shot])[0];
  }

  /** Shots in a row that show the body alike, from whatever side, share its skinning and its shadow on the floor. */
  drawAll(shots: readonly Shot[]): RgbaImage[] {
    const { scene, rasterizer } = this;
    let shadow: ContactShadow | undefined;
    return shots.map((shot, at) => {
      this.check(shot);
      const { camera, pose, travelled = vec3.ZERO } = shot;
      if (at === 0 || !showAlike(shot, shots[at - 1])) {
        rasterizer.setVertices(shot.vertices ?? this.verticesOf(shot), shot.colors);
        shadow = undefined;
      }
      const image = createWall(camera);
      if (shot.floor ?? true) {
        shadow ??= castContactShadow(rasterizer, scene, camera.scale);
        drawFloor(image, camera, { size: scene.size, travelled, shadow });
      }
      rasterizer.drawOver(image, camera);
      if (shot.skeleton && scene.rig)
        drawSkeleton(image, camera, scene.rig, pose ?? scene.rig.skeleton.rest, scene.size);
      return image;
    });
  }

  private check({ camera, pose, skeleton, colors }: Shot): void {
    const { mesh, rig } = this.scene;
    checkPictureSize(camera.width, camera.height);
    if (!(camera.scale > 0) || ![camera.scale, camera.yaw, camera.pitch, ...camera.target].every(Number.isFinite)) {
      throw new InputError('the camera needs a positive scale, and finite angles and target');
    }
    if ((pose || skeleton) && !rig) throw new InputError('the mesh has no skeleton to pose or draw; rig it first');
    if (pose && pose.rotations.length !== rig?.skeleton.rest.rotations.length) {
      throw new InputError('the pose is for a skeleton with another number of bones');
    }
    if (colors && colors.length !== mesh.positions.length) {
      throw new InputError(`expected ${mesh.positions.length} colour values, three a vertex, not ${colors.length}`);
    }
  }

  private poseShapedSkinner(pose: Pose): Skinner | undefined {
    const { poseShaped: mesh, rig } = this.scene;
    if (!mesh || !rig) return undefined;
    const weights = poseMorphWeights({ mesh, rig }, pose);
    const shaped = applyMorphs(mesh, ({ name }) => weights.get(name) ?? 0);
    return new Skinner(shaped, rig.skin, rig.skeleton);
  }

  private verticesOf({ pose, method }: Shot): Required<Vertices> {
    const { mesh } = this.scene;
    if (!pose || !this.skinner) return mesh;
    const { positions, normals = mesh.normals } = (this.poseShapedSkinner(pose) ?? this.skinner).deform(pose, method);
    return { positions, normals };
  }
}

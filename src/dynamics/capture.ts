// What a character's dynamics are learnt from: its template, and film of it from several calibrated cameras.
import type { CalibratedCamera } from '../model/calibration.js';
import type { RgbaImage } from '../model/material.js';
import type { Surface } from '../model/mesh.js';
import type { Pose, Skeleton } from '../model/skeleton.js';
import type { Skin } from '../model/skin.js';

/** A light, welded mesh of a character in its rest pose, in model space. */
export interface Template extends Surface {
  /** Two for each of `indices`, into one atlas with no overlaps. V runs down the picture. */
  uvs: Float32Array;
  /** Its unlit colours, in sRGB. */
  texture: RgbaImage;
  skeleton: Skeleton;
  skin: Skin;
  /** The bone whose place and heading are the body's. */
  pelvis: number;
  /** For each vertex: 1 where it follows its bones, as skin does, down to about 0.05 for loose cloth. */
  rigidity: Float32Array;
}

/** A vertex that is less rigid than this is cloth. */
export const LOOSE = 0.5;

/** An unbroken stretch of film. */
export interface Take {
  name: string;
  /** One for each frame, with any travel through the room. */
  poses: Pose[];
  /** Kept from training, to measure by. */
  heldOut: boolean;
}

/** The part of one frame that holds the body, with a few clear pixels round it. Its alpha is the mask, 0 to 255. */
export interface View extends RgbaImage {
  /** Pixels from the corner of the camera's picture. */
  left: number;
  top: number;
}

export interface Capture {
  template: Template;
  /** At the size of the views, and without distortion. */
  cameras: CalibratedCamera[];
  /** Indices of the cameras that are kept from training. */
  heldOutCameras: number[];
  /** Frames a second. */
  rate: number;
  takes: Take[];
  /** Any frame, in any order. It has no pixels where the camera sees nothing of the body. Do not change it. */
  view(take: number, frame: number, camera: number): View;
  /** Where the template's vertices really were, if that is known. */
  truth?(take: number, frame: number): Float32Array;
}

// How well a character, posed somehow, lies over the performer in the video.
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { mean, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { jointPosition, type Pose, worldMatrices } from '../../model/skeleton.js';
import { Skinner } from '../../model/skinning.js';
import { type Camera, VIEWS } from '../../render/camera.js';
import { Rasterizer, SAMPLES_PER_PIXEL } from '../../render/rasterizer.js';
import type { Scene } from '../../render/scene.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import { pointInCrop } from '../../vision/crop.js';
import type { Shown } from './equations.js';
import { type Evidence, pictured } from './evidence.js';
import { bonesOfMarks } from './library.js';
import type { Likeness } from './likeness.js';
import { isInside, OUTLINE_SIDE, type Outline } from './outline.js';
import { type Fit, sampleOf, shownAt } from './solver.js';

export interface Fidelity {
  /** The mean distance in the picture from the character's twelve limb joints to the performer's, in torso lengths. */
  jointError: number;
  /** The area that the two silhouettes share, over the area that they cover. */
  overlap: number;
}

/** A character's pose in a frame, and the turn about the upright that takes it into the room's axes. */
export type Posing = (frame: number) => { pose: Pose; turn?: number };

/** One frame, with the character's joints and the performer's in the picture. */
interface Laid {
  own: Vec3[];
  seen: Vec3[];
  torso: number;
  pose: Pose;
  toCamera: mat4.Mat4;
  shown: Shown;
  outline: Outline;
}

const MEASURED_FRAMES = 24;
const GRID: Camera = { ...VIEWS.front, target: vec3.ZERO, scale: 1, width: OUTLINE_SIDE, height: OUTLINE_SIDE };

const centred = (points: readonly Vec3[]): Vec3[] => points.map((point) => vec3.sub(point, vec3.average(points)));

export class FidelityMeter {
  private readonly skinner: Skinner;
  private readonly rasterizer: Rasterizer;
  private readonly bones: Map<number, number>;

  constructor(
    private readonly evidence: Evidence,
    private readonly likeness: Likeness,
    private readonly scene: Scene,
  ) {
    const { rig, body } = likeness.character;
    this.skinner = new Skinner({ positions: scene.mesh.positions }, rig.skin, rig.skeleton);
    this.rasterizer = new Rasterizer(scene);
    this.bones = bonesOfMarks(body);
  }

  /** Seen by the fit's camera, at one scale for the whole video, with the joints' middles on each other in each frame. */
  measure(
    fit: Fit,
    posing: Posing = (frame) => ({ pose: this.likeness.poser.pose(this.likeness.postureOf(shownAt(fit, frame))) }),
  ): Fidelity {
    const frames = sampleOf(fit, MEASURED_FRAMES).map((frame) => this.lay(shownAt(fit, frame), frame, posing(frame)));
    const pairs = frames.flatMap(({ own, seen }) => {
      const to = centred(seen);
      return centred(own).map((from, at) => [from, to[at]]);
    });
    const scale = sum(pairs.map(([own, seen]) => vec3.dot(own, seen))) / sum(pairs.map(([own]) => vec3.dot(own, own)));
    const torso = mean(frames.map(({ torso }) => torso));
    const overlaps = frames.map(({ own, seen, pose, toCamera, shown, outline }) => {
      const shift = vec3.addScaled(vec3.average(seen), vec3.average(own), -scale);
      return this.overlapOf(this.skinner.positionsThrough(toCamera, pose), shown, scale, shift, outline);
    });
    return {
      jointError: mean(pairs.map(([own, seen]) => vec3.distance(vec3.scale(own, scale), seen))) / torso,
      overlap: mean(overlaps),
    };
  }

  private lay(shown: Shown, frame: number, { pose, turn = 0 }: ReturnType<Posing>): Laid {
    const { likeness, evidence, bones } = this;
    const { points, visibility, outline } = evidence.glimpses[frame];
    const worlds = worldMatrices(likeness.character.rig.skeleton, pose);
    const { hip, shoulder } = BODY_POINTS;
    const jointOf = (mark: number): Vec3 => jointPosition(worlds, bones.get(mark) ?? 0);
    const rotation = quat.multiply(shown.links[shown.figure.room].turn, quat.fromAxisAngle(vec3.Y, turn));
    const hips = quat.rotate(rotation, vec3.lerp(jointOf(hip.left), jointOf(hip.right), 0.5));
    const toCamera = mat4.compose(vec3.scale(hips, -likeness.scale), rotation, [
      likeness.scale,
      likeness.scale,
      likeness.scale,
    ]);
    // A joint outside the picture was only made up.
    const inSight = [...bones.keys()].filter((mark) => visibility[mark] > 0);
    const marks = inSight.length > 1 ? inSight : [...bones.keys()];
    const seenAt = (mark: number): Vec3 => [...pictured(evidence, points[3 * mark], points[3 * mark + 1]), 0];
    const own = marks.map((mark): Vec3 => {
      const [x, y] = shown.project(mat4.transformPoint(toCamera, jointOf(mark)));
      return [x, y, 0];
    });
    const middleOf = ({ left, right }: typeof hip | typeof shoulder): Vec3 =>
      vec3.lerp(seenAt(left), seenAt(right), 0.5);
    return {
      own,
      seen: marks.map(seenAt),
      torso: vec3.distance(middleOf(hip), middleOf(shoulder)),
      pose,
      toCamera,
      shown,
      outline,
    };
  }

  /** `positions` are in the camera's axes, and are overwritten. */
  private overlapOf(
    positions: Float32Array,
    shown: Shown,
    scale: number,
    [shiftX, shiftY]: Vec3,
    outline: Outline,
  ): number {
    const { evidence, rasterizer, scene } = this;
    const { crop } = outline;
    const [middleX, middleY] = pictured(evidence, crop.x, crop.y);
    const cells = (OUTLINE_SIDE * evidence.scale) / crop.side;
    const [cosine, sine] = [cells * Math.cos(crop.angle ?? 0), cells * Math.sin(crop.angle ?? 0)];
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      const [across, up] = shown.project(vec3.read(positions, vertex));
      const x = scale * across + shiftX - middleX;
      const y = scale * up + shiftY - middleY;
      positions[3 * vertex] = x * cosine - y * sine;
      positions[3 * vertex + 1] = x * sine + y * cosine;
    }
    rasterizer.setVertices({ positions, normals: scene.mesh.normals });
    const depths = rasterizer.depths(GRID);
    let [shared, covered] = [0, 0];
    for (let cell = 0; cell < OUTLINE_SIDE ** 2; cell++) {
      const [x, y] = pointInCrop(
        crop,
        ((cell % OUTLINE_SIDE) + 0.5) / OUTLINE_SIDE,
        (Math.floor(cell / OUTLINE_SIDE) + 0.5) / OUTLINE_SIDE,
      );
      if (x < 0 || y < 0 || x > evidence.width || y > evidence.height) continue;
      const isSeen = isInside(outline, cell);
      for (let sample = 0; sample < SAMPLES_PER_PIXEL; sample++) {
        const isOwn = Math.abs(depths[SAMPLES_PER_PIXEL * cell + sample]) < OUTLINE_SIDE;
        shared += Number(isOwn && isSeen);
        covered += Number(isOwn || isSeen);
      }
    }
    return shared / (covered || 1);
  }
}

// The worst frame of each fault, with its faces marked.
import { marksOf } from '../audit/marks.js';
import type { Check, Fault } from '../audit/report.js';
import { SkinMeter } from '../audit/skin-meter.js';
import { REFERENCE_SIZE, type Subject } from '../audit/subject.js';
import { boundsOf } from '../math/bounds.js';
import { DEGREE } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type Clip, samplePose } from '../model/clip.js';
import type { Surface } from '../model/mesh.js';
import { type Camera, fitCamera, VIEWS, type View } from '../render/camera.js';
import type { Cell, Sheet } from '../render/sheet.js';
import { worstFirst } from './severity.js';

/** More pictures than this would slow the review and be left unread. The page lists every fault. */
const MOST_PICTURES = 12;
/** Linear RGB. */
const CLAY: Vec3 = [0.36, 0.38, 0.42];
const MARK: Vec3 = [0.9, 0.02, 0.01];
/** Pixels. */
const CELL = { width: 300, height: 360 };
/** The height of a close view, as a share of the body's size. */
const CLOSE_SPAN = 0.36;
/** The close views look from either side of the line from the body's middle out through the spot. */
const CLOSE_YAW = 55 * DEGREE;
const CLOSE_PITCH = 8 * DEGREE;

/** The worst of each check, then the second worst of each, and so on, so that no kind of fault goes unseen. */
export function faultsToPicture(faults: readonly Fault[]): Fault[] {
  const seen = new Map<Check, number>();
  return worstFirst(faults)
    .map((fault) => {
      const round = seen.get(fault.check) ?? 0;
      seen.set(fault.check, round + 1);
      return { fault, round };
    })
    .sort((a, b) => a.round - b.round)
    .slice(0, MOST_PICTURES)
    .map(({ fault }) => fault);
}

function colorsOf({ positions, indices }: Surface, faces: readonly number[]): Float32Array {
  const colors = positions.map((_, at) => CLAY[at % 3]);
  for (const face of faces) for (const vertex of indices.subarray(3 * face, 3 * face + 3)) colors.set(MARK, 3 * vertex);
  return colors;
}

/** A sheet for each fault: the whole body, and the place from two sides. */
export function faultSheets(subject: Subject, clips: readonly Clip[], faults: readonly Fault[]): Sheet[] {
  if (!faults.length) return [];
  const { surface, rig, scale } = subject;
  const meter = new SkinMeter(subject);
  return faults.map((fault) => {
    const clip = clips.find(({ name }) => name === fault.clip);
    if (!clip) throw new Error(`the audit has a fault in "${fault.clip}", which is no clip of this character`);
    const pose = samplePose(rig.skeleton, clip, fault.time);
    const { positions } = meter.skinner.deform(pose, fault.skinning);
    const { faces, spot } = marksOf(subject, meter, fault, positions);
    const { min, max } = boundsOf(positions);
    const [x, , z] = vec3.sub(spot, vec3.lerp(min, max, 0.5));
    const outward = Math.atan2(x, z);
    // Only a level view shows what is under the floor.
    const pitch = fault.check === 'floor' || fault.check === 'hover' ? 0 : CLOSE_PITCH;
    const close = (yaw: number): Camera => ({
      ...CELL,
      yaw,
      pitch,
      target: spot,
      scale: CELL.height / (CLOSE_SPAN * REFERENCE_SIZE * scale),
    });
    const whole: View = { yaw: Math.sign(x || -1) * Math.abs(VIEWS.threeQuarter.yaw), pitch };
    const cameras = [
      fitCamera(positions, whole, CELL.width, CELL.height),
      close(outward - CLOSE_YAW),
      close(outward + CLOSE_YAW),
    ];
    const colors = colorsOf(surface, faces);
    const cells = cameras.map((camera): Cell => ({ camera, pose, colors, method: fault.skinning }));
    return { blocks: [{ rows: [{ cells }] }] };
  });
}

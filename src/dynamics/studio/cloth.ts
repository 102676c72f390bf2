// A template through a take: its loose vertices as cloth, and the rest by dual quaternion skinning.
import { wasm } from '../../kernels/generated/cloth.js';
import { Kernel, type Pointer } from '../../kernels/kernel.js';
import { boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import { GRAVITY, range, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyMap } from '../../model/body.js';
import { blendPoses, inverseBindMatrices, type Pose, worldMatrices } from '../../model/skeleton.js';
import { pickWeights } from '../../model/skin.js';
import { Skinner } from '../../model/skinning.js';
import { type Capsule, gapTo } from '../../rig/springs/colliders.js';
import type { Template } from '../capture.js';
import { type Fabric, fabricOf } from './fabric.js';
import { endsOf, obstaclesOf } from './obstacles.js';

/** Counts, pointers and factors, as `kernels/assembly/cloth.ts` names them. */
type ClothKernel = Record<
  | 'blend'
  | 'findNormals'
  | 'advance'
  | 'pullThreads'
  | 'bendHinges'
  | 'keepWithin'
  | 'avoidCapsule'
  | 'partLayers'
  | 'avoidFloor',
  (...values: number[]) => void
> & { findNear(...values: number[]): number };

/** The body is posed at least this often a second, and the cloth takes this many steps from one pose to the next. */
const [POSE_RATE, STEPS] = [60, 8];
/** The cloth's normals are kept for this many steps. */
const NORMALS_LAST = 4;
/** Body heights a second: the fastest that cloth and a limb are expected to close on each other. */
const CLOSING_SPEED = 3;
/** Seconds in which the body goes from rest to its first pose, and for which the cloth then settles. */
const [ENTRY, SETTLING] = [0.4, 1];
/** Each second, air takes this share of any speed, `face` more of speed through the cloth, and `wind` for each metre a second of that. */
const AIR = { all: 0.3, face: 1.5, wind: 1.1 };
/** Of a thread and a hinge `USUAL_THREAD` body heights long: radians a second at which it rings, and its loss a second. */
const THREAD = { ring: 42, damping: 25 };
const HINGE = { ring: 55, damping: 18 };
const USUAL_THREAD = 0.025;
/** A garment is modelled as it hangs, so its seams and folds bear this share of the weight that would flatten it. */
const BORNE = 0.75;
/** Folds rub on each other, and each second take this share of the cloth's speed against the pelvis. */
const RUBBING = 2.2;
const FRICTION = { body: 0.15, floor: 0.5 };
// Shares of the body's height: the gap kept from the body and the floor, and how far half-free cloth leaves its skin.
const [BODY_GAP, FLOOR_GAP, HALF_FREE_REACH] = [0.012, 0.003, 0.02];

/** Packed xyz values, with a lane of zero after each. */
function padded(values: Float32Array): Float32Array {
  const out = new Float32Array((4 * values.length) / 3);
  for (let from = 0, to = 0; from < values.length; to++)
    for (let axis = 0; axis < 3; axis++) out[to++] = values[from++];
  return out;
}

/** The same template gives the same numbers for the same poses. */
export class Cloth {
  private readonly kernel = new Kernel<ClothKernel>(wasm);
  private readonly height: number;
  private readonly fabric: Fabric;
  private readonly capsules: Capsule[];
  private readonly binds: Float32Array;
  private readonly bodySkinner: Skinner;
  private readonly clothSkinner: Skinner;
  /** How many times finer than usual the mesh is. */
  private readonly fineness: number;
  private readonly fixed: Record<
    | 'faces'
    | 'threads'
    | 'lengths'
    | 'fullLengths'
    | 'hinges'
    | 'weights'
    | 'rises'
    | 'anchors'
    | 'tethers'
    | 'layers'
    | 'layerGaps'
    | 'reaches',
    Pointer
  >;
  /** For each capsule: its radius for each particle, so that none is pushed from where it is modelled, and those near it. */
  private readonly contacts: { radii: Pointer; near: Pointer }[];
  /** A guide is the skinned particles and then the capsules' ends: at the last pose, the next, this step and the last step. */
  private readonly guides: Record<'from' | 'to' | 'now' | 'before', Pointer>;
  private readonly state: Record<'places' | 'before' | 'normals' | 'pushes', Pointer>;
  /** The pelvis's move from rest, at the last pose. */
  private pelvis = mat4.IDENTITY;

  constructor(
    private readonly template: Template,
    body: BodyMap,
  ) {
    const { kernel } = this;
    const height = boundsOf(template.positions).max[1];
    const fabric = fabricOf(template, height);
    const { vertices, lengths } = fabric;
    this.height = height;
    this.fabric = fabric;
    this.capsules = obstaclesOf(template, body, height);
    this.binds = inverseBindMatrices(template.skeleton);
    this.bodySkinner = new Skinner({ positions: template.positions }, template.skin, template.skeleton);
    this.clothSkinner = new Skinner(
      { positions: fabric.positions },
      pickWeights(template.skin, vertices),
      template.skeleton,
    );
    this.fineness = (USUAL_THREAD * height * lengths.length) / sum(lengths);
    this.fixed = {
      faces: kernel.put(fabric.indices),
      threads: kernel.put(fabric.threads),
      lengths: kernel.put(lengths),
      fullLengths: kernel.put(fabric.fullLengths),
      hinges: kernel.put(fabric.hinges),
      weights: kernel.put(fabric.hingeWeights),
      rises: kernel.put(fabric.hingeRises),
      anchors: kernel.put(fabric.anchors),
      layers: kernel.put(fabric.layers),
      layerGaps: kernel.put(fabric.layerGaps),
      tethers: kernel.put(fabric.tethers),
      reaches: kernel.put(fabric.freedom.map((freedom) => (HALF_FREE_REACH * height * freedom) / (1 - freedom))),
    };
    this.contacts = this.capsules.map((capsule) => {
      const gaps = fabric.freedom.map((_, particle) => gapTo(capsule, vec3.read(fabric.positions, particle)));
      const radii = gaps.map((gap) => capsule.radius + Math.min(BODY_GAP * height, gap));
      return { radii: kernel.put(radii), near: kernel.allocate(4 * fabric.free) };
    });
    const room = (): Pointer => kernel.allocate(16 * (vertices.length + 2 * this.capsules.length));
    this.guides = { from: room(), to: room(), now: room(), before: room() };
    this.state = { places: room(), before: room(), normals: room(), pushes: room() };
  }

  /** Every vertex of the template in each frame. The cloth starts at rest on the first pose. */
  simulate(poses: readonly Pose[], rate: number): Float32Array[] {
    const between = Math.ceil(POSE_RATE / rate);
    const seconds = 1 / (rate * between);
    this.settle(poses[0], seconds);
    return poses.map((pose, frame) => {
      if (frame > 0)
        for (const part of range(between))
          this.moveTo(blendPoses(poses[frame - 1], pose, (part + 1) / between), seconds);
      return this.verticesIn(pose);
    });
  }

  private settle(pose: Pose, seconds: number): void {
    const { kernel, state, guides, template } = this;
    const entry = Math.round(ENTRY / seconds);
    this.guide(template.skeleton.rest, seconds);
    for (const out of [state.places, state.before, guides.now])
      kernel.call.blend(this.fabric.vertices.length + 2 * this.capsules.length, guides.to, guides.to, 0, out);
    for (const part of range(entry + Math.round(SETTLING / seconds)))
      this.moveTo(blendPoses(template.skeleton.rest, pose, Math.min(1, (part + 1) / entry)), seconds, true);
  }

  /** Writes where the body is going, and what pushes the cloth in each step on the way. */
  private guide(pose: Pose, seconds: number): void {
    const { kernel, fabric, template, guides } = this;
    [guides.from, guides.to] = [guides.to, guides.from];
    const worlds = worldMatrices(template.skeleton, pose);
    const moveOf = (bone: number): mat4.Mat4 => mat4.multiply(mat4.read(worlds, bone), mat4.read(this.binds, bone));
    kernel.write(guides.to, padded(this.clothSkinner.deform(pose, 'dual-quaternion').positions));
    kernel.write(guides.to + 16 * fabric.vertices.length, padded(endsOf(this.capsules, moveOf)));
    this.push(moveOf(template.pelvis), seconds / STEPS);
  }

  /** Writes what gravity, and the rubbing that carries cloth along with the pelvis, add to each step. */
  private push(pelvis: mat4.Mat4, step: number): void {
    const { kernel, fabric, state } = this;
    const carrying = mat4.multiply(pelvis, mat4.invert(this.pelvis));
    this.pelvis = pelvis;
    const [fall, rub] = [GRAVITY * step ** 2, (RUBBING * step) / STEPS];
    const sags = mat4.transformAll(pelvis, fabric.sags, 0);
    const [places, pushes] = [state.places, state.pushes].map((own) => kernel.view(Float32Array, own, 4 * fabric.free));
    for (let particle = 0, at = 0; particle < fabric.free; particle++, at += 4) {
      for (let axis = 0; axis < 3; axis++) {
        const carried =
          carrying[axis] * places[at] + carrying[4 + axis] * places[at + 1] + carrying[8 + axis] * places[at + 2];
        pushes[at + axis] =
          -BORNE * fall * sags[3 * particle + axis] + rub * (carried + carrying[12 + axis] - places[at + axis]);
      }
      pushes[at + 1] -= fall;
    }
  }

  /** For each capsule, how many particles may meet it before the next pose. */
  private findNear(seconds: number): number[] {
    const { kernel, fabric, guides, state } = this;
    const margin = (BODY_GAP + CLOSING_SPEED * seconds) * this.height;
    return this.capsules.map(({ radius }, capsule) => {
      const ends = guides.from + 16 * (fabric.vertices.length + 2 * capsule);
      return kernel.call.findNear(fabric.free, state.places, ends, radius + margin, this.contacts[capsule].near);
    });
  }

  private moveTo(pose: Pose, seconds: number, isSettling = false): void {
    const { call } = this.kernel;
    const { fabric, fixed, guides, fineness, height } = this;
    const { places, before, normals, pushes } = this.state;
    const { free } = fabric;
    const [count, step] = [fabric.vertices.length, seconds / STEPS];
    // Extended position-based dynamics: the share of its error that a spring makes up in one step.
    const springOf = (ring: number): number => 1 - 1 / (1 + (ring * step) ** 2);
    const [thread, hinge] = [springOf(THREAD.ring * fineness), springOf(HINGE.ring * fineness)];
    const drag = step * (RUBBING + (isSettling ? AIR.face : AIR.all));
    this.guide(pose, seconds);
    const nearCounts = this.findNear(seconds);
    for (let part = 1; part <= STEPS; part++) {
      [guides.before, guides.now] = [guides.now, guides.before];
      call.blend(count + 2 * this.capsules.length, guides.from, guides.to, part / STEPS, guides.now);
      if (part % NORMALS_LAST === 1) call.findNormals(count, fabric.indices.length / 3, fixed.faces, places, normals);
      call.advance(free, places, before, normals, pushes, drag, step * AIR.face, AIR.wind);
      call.blend(count - free, guides.before + 16 * free, guides.now + 16 * free, 0, before + 16 * free);
      call.blend(count - free, guides.before + 16 * free, guides.now + 16 * free, 1, places + 16 * free);
      const hinges = [fabric.hingeRises.length, fixed.hinges, fixed.weights, fixed.rises];
      call.bendHinges(free, ...hinges, places, before, normals, hinge, step * HINGE.damping);
      const threads = [fabric.lengths.length, fixed.threads, fixed.lengths, fixed.fullLengths];
      call.pullThreads(free, ...threads, places, before, thread, step * THREAD.damping);
      call.keepWithin(free, places, places, fixed.anchors, fixed.tethers);
      call.keepWithin(free, places, guides.now, 0, fixed.reaches);
      this.contacts.forEach(({ radii, near }, capsule) => {
        const ends = 16 * (count + 2 * capsule);
        const [now, then] = [guides.now + ends, guides.before + ends];
        call.avoidCapsule(nearCounts[capsule], near, places, before, now, then, radii, FRICTION.body);
      });
      call.partLayers(free, fabric.layerGaps.length, fixed.layers, fixed.layerGaps, places, normals);
      call.avoidFloor(free, places, before, FLOOR_GAP * height, FRICTION.floor);
    }
  }

  private verticesIn(pose: Pose): Float32Array {
    const { free, vertices } = this.fabric;
    const positions = this.bodySkinner.deform(pose, 'dual-quaternion').positions.slice();
    const places = this.kernel.view(Float32Array, this.state.places, 4 * free);
    for (let particle = 0; particle < free; particle++)
      for (let axis = 0; axis < 3; axis++) positions[3 * vertices[particle] + axis] = places[4 * particle + axis];
    return positions;
  }
}

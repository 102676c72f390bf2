// A character in a three.js scene: its controller, and all that is added to the clips.
import { type Camera, Group, type Object3D, type Skeleton, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { Manifest } from '../formats/manifest.js';
import type { SkinningMethod } from '../model/skinning.js';
import type { LocomotionOptions } from './body.js';
import { Correctives } from './correctives.js';
import { type Face, FaceRig } from './face.js';
import { Feet } from './feet.js';
import type { Sole } from './legs.js';
import { type Frame, Locomotion } from './locomotion.js';
import { type Level, Lods } from './lods.js';
import { isSkinned, Model, refresh } from './model.js';
import { Poser } from './poser.js';
import { setSkinning } from './skinning.js';
import { Springs } from './springs.js';
import type { Tracks } from './tracks.js';

export interface CharacterOptions extends LocomotionOptions {
  /** Whether feet are stood on `ground`. They are by default, if there is one. */
  footIk?: boolean;
  /** Whether hair and cloth swing. They do by default. */
  springs?: boolean;
  skinning?: SkinningMethod;
  /** The share of the view's height that a character fills at the size that its full detail is for. */
  lodSize?: number;
}

/** What every character of a package shares. */
export interface Template {
  manifest: Manifest;
  scene: Object3D;
  tracks: Tracks;
  /** The full model first. */
  levels: Level[];
  soles: Sole[];
  /** The longest side of the body at rest. */
  size: number;
}

const LOD_SIZE = 0.5;

export class Character {
  /** Add this to the scene. The controller places it, in its parent's space. */
  readonly object = new Group();
  readonly controller: Locomotion;
  private readonly model: Model;
  private readonly poser: Poser;
  private readonly faceRig: FaceRig;
  private readonly correctives: Correctives;
  private readonly lods: Lods;
  private readonly feet?: Feet;
  private readonly springs?: Springs;
  private readonly skeleton?: Skeleton;
  private method: SkinningMethod = 'linear';
  private shown!: Frame;
  /** Indices into the model's: all of them, those that the feet read, and those that a step poses. */
  private readonly nodes: Record<'all' | 'legs' | 'stepped', number[]>;
  /** As of the last step. */
  private readonly stepped = new Vector3();
  private teleports = -1;

  /** Characters come from `CharacterPackage.spawn`. */
  constructor(
    private readonly template: Template,
    private readonly options: CharacterOptions,
  ) {
    const { manifest, scene, tracks, levels, soles } = template;
    const { ground, footIk = true, springs = true, skinning = 'linear', scale = 1 } = options;
    this.controller = new Locomotion(manifest, options);
    const model = new Model(clone(scene));
    this.model = model;
    // `clone` gives each mesh a skeleton of its own, and each would be computed and uploaded.
    for (const mesh of model.meshes.filter(isSkinned)) mesh.skeleton = this.skeleton ??= mesh.skeleton;
    this.poser = new Poser(model, tracks, manifest);
    this.faceRig = new FaceRig(model, manifest);
    this.correctives = new Correctives(model, manifest);
    this.lods = new Lods(model, levels);
    if (ground && footIk && soles.length > 0) this.feet = new Feet(model, manifest, soles, ground);
    if (springs && manifest.springs?.length) this.springs = new Springs(model, manifest);
    const legs = this.feet?.legs.flatMap(({ lower, foot }) => [lower, foot]) ?? [];
    this.nodes = {
      all: [...model.nodes.keys()],
      legs: model.bearersOf(legs),
      stepped: model.bearersOf([...legs, ...(this.springs?.bones ?? [])]),
    };
    model.carrier.scale.setScalar(scale);
    this.object.add(model.carrier);
    this.skinning = skinning;
    this.update(0);
  }

  get face(): Face {
    return this.faceRig;
  }

  /** What the last `update` showed. */
  get frame(): Frame {
    return this.shown;
  }

  /** Correctives are driven under `linear` only. */
  get skinning(): SkinningMethod {
    return this.method;
  }

  set skinning(method: SkinningMethod) {
    setSkinning(this.object, method);
    this.method = method;
  }

  /** The level of detail; 0 is the full model. It is chosen anew by an `update` that is given a camera. */
  get lod(): number {
    return this.lods.level;
  }

  set lod(level: number) {
    this.lods.level = level;
  }

  /** By its role in the manifest's `bones`, such as `rightHand`, or by its name in the file. */
  bone(roleOrName: string): Object3D {
    return this.model.bone(this.template.manifest.bones[roleOrName] ?? roleOrName);
  }

  /** Call it once a frame, before rendering. It sets every bone and morph, so change any of your own after it. */
  update(seconds: number, camera?: Camera): void {
    const { controller, feet, springs } = this;
    if ((feet || springs) && controller.teleports !== this.teleports) this.step(controller.advance(0));
    this.shown = controller.advance(seconds, this.step);
    this.pose(this.shown, this.nodes.all);
    if (feet) this.refresh(this.nodes.legs);
    feet?.apply(this.shown);
    springs?.apply(this.shown.share);
    this.object.updateWorldMatrix(true, false);
    this.object.updateMatrixWorld(true);
    this.faceRig.apply(seconds);
    if (this.method === 'linear') this.correctives.apply();
    if (camera) this.lods.choose(camera, this.template.size, this.options.lodSize ?? LOD_SIZE);
  }

  /** Takes it out of the scene. What it shares with others stays, until the package is disposed of. */
  dispose(): void {
    this.object.removeFromParent();
    this.skeleton?.dispose();
  }

  /** Feet and springs keep the controller's fixed step, so they too are the same on every display. */
  private readonly step = (frame: Frame): void => {
    const { controller, feet, springs, object, nodes } = this;
    if (!feet && !springs) return;
    this.pose(frame, nodes.stepped);
    // A game that owns the position teleports without a word.
    const leap = this.template.size * this.model.carrier.scale.y;
    const isFresh = controller.teleports !== this.teleports || object.position.distanceTo(this.stepped) > leap;
    this.teleports = controller.teleports;
    this.stepped.copy(object.position);
    if (feet) this.refresh(nodes.legs);
    feet?.step(frame, isFresh);
    if (!springs) return;
    feet?.apply(frame);
    this.refresh(nodes.stepped);
    springs.step(isFresh);
  };

  private pose(frame: Frame, nodes: readonly number[]): void {
    const { object } = this;
    const { carrier } = this.model;
    const { position, heading, pitch, roll, altitude, sink } = frame;
    object.position.fromArray(position);
    object.rotation.set(0, heading, 0);
    // On the ground it tilts about its feet, and in flight or water about its middle.
    const middle = (this.template.manifest.capsule?.center[1] ?? 0) * carrier.scale.y;
    const pivot = altitude + Math.min(middle, altitude);
    carrier.rotation.set(-pitch, 0, -roll);
    carrier.position.set(0, -pivot, 0).applyQuaternion(carrier.quaternion).y += pivot - sink;
    this.poser.apply(frame, nodes);
  }

  /** Feet and springs work in the parent's space, as the controller and its ground do. */
  private refresh(nodes: readonly number[]): void {
    const { object, model } = this;
    object.matrixWorld.compose(object.position, object.quaternion, object.scale);
    refresh(model.carrier);
    for (const node of nodes) refresh(model.nodes[node]);
  }
}

// Learned dynamics on one character in a scene. It only reads the bones, so anything may move them.
import type { Camera, Object3D } from 'three';
import type { DynamicGeometry, DynamicsModel } from '../../dynamics/model.js';
import { Binding } from '../../dynamics/use/binding.js';
import { MotionHistory } from '../../dynamics/use/history.js';
import type { LiveTexture } from '../../dynamics/use/live-texture.js';
import * as mat4 from '../../math/mat4.js';
import * as vec3 from '../../math/vec3.js';
import type { Pose } from '../../model/skeleton.js';
import type { Character } from '../character.js';
import { nameInFile } from '../model.js';
import { OwnMeshes } from './own-meshes.js';
import { SceneRig } from './scene-rig.js';
import { TemplateMesh, viewpointOf } from './template-mesh.js';

export interface AttachOptions {
  /**
   * `template`, the default, shows the trained mesh with its learned, unlit texture in place of the character's.
   * `own` keeps the character's meshes and materials, and moves their cloth.
   */
  mesh?: 'template' | 'own';
}

/** What every character of one model shares. */
export interface Networks {
  model: DynamicsModel;
  geometry: DynamicGeometry;
  texture(): LiveTexture;
}

/** A body whose scale changes by more than this share starts afresh. */
const SCALE_TOLERANCE = 0.01;

export class DynamicCharacter {
  private readonly root: Object3D;
  private readonly controller?: Character['controller'];
  private readonly rig: SceneRig;
  private readonly binding: Binding;
  private readonly history: MotionHistory;
  private readonly own?: OwnMeshes;
  private readonly template?: TemplateMesh;
  private readonly wereVisible: boolean[];
  /** The scene's units in one of the model's metres. */
  private scale = 1;
  private teleports?: number;
  private isPainting = false;
  private failure?: unknown;

  /** They come from `Dynamics.attach`. */
  constructor(
    private readonly networks: Networks,
    character: Character | Object3D,
    { mesh = 'template' }: AttachOptions,
  ) {
    if (mesh !== 'template' && mesh !== 'own') throw new Error(`there is no mesh named "${mesh}": use template or own`);
    const { model } = networks;
    if ('controller' in character) [this.root, this.controller] = [character.object, character.controller];
    else this.root = character;
    const rig = new SceneRig(this.root);
    this.rig = rig;
    this.binding = new Binding(model.template, rig.bones.map(nameInFile), rig.rests());
    this.history = new MotionHistory(model);
    this.wereVisible = rig.meshes.map(({ visible }) => visible);
    if (mesh === 'own') this.own = new OwnMeshes(model.template, this.binding, rig);
    else {
      // It takes long enough to make that it should not fall into a frame.
      networks.texture();
      this.template = new TemplateMesh(model.template, this.binding, rig);
      this.root.add(this.template.object);
      for (const each of rig.meshes) each.visible = false;
    }
  }

  /** Call it once a frame, after the bones have been moved. Without a camera the texture stays as it is. */
  update(seconds: number, camera?: Camera): void {
    if (!(seconds >= 0 && seconds < Infinity)) throw new RangeError(`seconds must be 0 or more, not ${seconds}`);
    if (this.failure) throw this.failure;
    if (this.teleports !== this.controller?.teleports) this.reset();
    this.teleports = this.controller?.teleports;
    const moves = this.movesInRoom();
    if (!moves) return;
    const poses = this.history.advance(
      seconds,
      this.binding.poseOf((bone) => moves[bone]),
    );
    const { offsets, positions } = this.networks.geometry.deform(poses);
    this.own?.follow(positions, moves);
    this.template?.setOffsets(offsets);
    if (this.template && camera && !this.isPainting) this.paint(this.template, poses, camera);
  }

  /** Forgets the motion so far. A long leap, and the controller's `teleport`, do so by themselves. */
  reset(): void {
    this.history.reset();
  }

  /** Leaves the character as it was. */
  dispose(): void {
    this.own?.dispose();
    if (!this.template) return;
    this.template.dispose();
    for (const [at, mesh] of this.rig.meshes.entries()) mesh.visible = this.wereVisible[at];
  }

  /** The room is the scene, scaled so that the body has its trained size. Undefined while it is scaled to nothing. */
  private movesInRoom(): mat4.Mat4[] | undefined {
    const { twins, fromModel } = this.binding;
    const moves = this.rig.moves();
    const pelvis = mat4.multiply(moves[twins[this.networks.model.template.pelvis]], fromModel);
    const scale = Math.cbrt(Math.abs(mat4.determinant(pelvis)));
    if (!(scale > 0)) return undefined;
    if (Math.abs(scale / this.scale - 1) > SCALE_TOLERANCE) {
      this.scale = scale;
      this.reset();
    }
    const toRoom = mat4.compose(vec3.ZERO, undefined, vec3.scale([1, 1, 1], 1 / this.scale));
    return moves.map((move) => mat4.multiply(toRoom, move));
  }

  /** A graphics card answers later, and is not asked again until it has. */
  private paint(template: TemplateMesh, poses: readonly Pose[], camera: Camera): void {
    const texture = this.networks.texture().predict(poses, viewpointOf(camera, this.scale));
    if (!(texture instanceof Promise)) {
      template.setTexture(texture);
      return;
    }
    this.isPainting = true;
    texture.then(
      (image) => {
        template.setTexture(image);
        this.isPainting = false;
      },
      (error: unknown) => {
        this.failure = error;
      },
    );
  }
}

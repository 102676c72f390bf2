// Levels of detail: other geometry for the same meshes, chosen by size on the screen.
import { BufferGeometry, type Camera, type Mesh, MeshBasicMaterial, type Object3D, Vector3 } from 'three';
import { fetchModel } from './files.js';
import { isMesh, type Model, nameInFile, nodesUnder, placeOf } from './model.js';

export interface Level {
  /** For each mesh of the full model. */
  geometries: BufferGeometry[];
  triangles: number;
}

/** A level is left only this share beyond the size at which it was taken. */
const HYSTERESIS = 0.1;

const [place, eye] = [new Vector3(), new Vector3()];

/** Its textures are the full model's, so they are not decoded. A part too small to be in it gets an empty geometry. */
export async function fetchGeometries(url: URL, meshes: readonly Mesh[]): Promise<BufferGeometry[]> {
  const plain = new MeshBasicMaterial();
  const { scene } = await fetchModel(url, { name: 'geometry only', loadMaterial: async () => plain });
  const others = nodesUnder(scene).filter(isMesh);
  const nameOf = (mesh: Object3D): string => mesh.userData.name ?? '';
  const geometries = meshes.map((mesh) => {
    const at = others.findIndex((other) => nameOf(other) === nameOf(mesh));
    return at < 0 ? new BufferGeometry() : others.splice(at, 1)[0].geometry;
  });
  if (others.length > 0) throw new Error(`${url} is of another character: it has a mesh "${nameInFile(others[0])}"`);
  return geometries;
}

export class Lods {
  private shown = 0;

  constructor(
    private readonly model: Model,
    private readonly levels: readonly Level[],
  ) {}

  get level(): number {
    return this.shown;
  }

  set level(level: number) {
    if (!this.levels[level])
      throw new Error(
        `there is no level of detail ${level}; ${this.levels.length - 1} were loaded, by the option lods`,
      );
    this.shown = level;
    for (const [at, mesh] of this.model.meshes.entries()) mesh.geometry = this.levels[level].geometries[at];
  }

  /**
   * `size` is the body's, in model space, and `fullSize` the share of the view's height that the full model is for.
   * A level with a quarter of the triangles is for half of that, so that a triangle covers as many pixels.
   */
  choose(camera: Camera, size: number, fullSize: number): void {
    const { levels } = this;
    const { matrixWorld } = this.model.carrier;
    const { elements } = camera.projectionMatrix;
    // By distance and not by depth, so that turning the camera changes nothing.
    const distance = placeOf(this.model.carrier, place).distanceTo(camera.getWorldPosition(eye));
    const seen =
      (size * matrixWorld.getMaxScaleOnAxis() * elements[5]) / (2 * (elements[15] - elements[11] * distance));
    const sizeOf = (level: number): number => fullSize * Math.sqrt(levels[level].triangles / levels[0].triangles);
    let level = this.shown;
    while (level + 1 < levels.length && seen < sizeOf(level + 1)) level++;
    while (level > 0 && seen > sizeOf(level) * (1 + HYSTERESIS)) level--;
    if (level !== this.shown) this.level = level;
  }
}

// What every view stands in: a floor that fades into the backdrop, and lights.
import {
  Color,
  DataTexture,
  DirectionalLight,
  EquirectangularReflectionMapping,
  Fog,
  Group,
  HemisphereLight,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  RepeatWrapping,
  Scene,
  SRGBColorSpace,
  type Texture,
  Vector3,
} from 'three';
import { range, smoothstep } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';

const BACKDROP = new Color('#2b303a');
/** Texels across a tile, and tiles across the floor. */
const [TILE_TEXELS, TILES] = [64, 400];
/** sRGB. */
const TILE = { face: [72, 79, 93, 255], line: [98, 106, 123, 255] };
const TOWARD_SUN = new Vector3(0.45, 1, 0.7).normalize();

export function tileTexture(repeats: number): Texture {
  const texels = Array.from({ length: TILE_TEXELS ** 2 }, (_, at) =>
    at < TILE_TEXELS || at % TILE_TEXELS === 0 ? TILE.line : TILE.face,
  );
  const texture = new DataTexture(Uint8Array.from(texels.flat()), TILE_TEXELS, TILE_TEXELS);
  texture.repeat.setScalar(repeats);
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 4,
    colorSpace: SRGBColorSpace,
    needsUpdate: true,
  });
}

/** What metal mirrors, for it is black under lamps alone: a bright sky with windows, over dark ground. */
function skyTexture(): Texture {
  const [width, height] = [64, 32];
  const texels = range(width * height).flatMap((at) => {
    const [round, up] = [(at % width) / width, Math.floor(at / width) / height];
    const windows = Math.sin(6 * Math.PI * round) * Math.sin(Math.PI * up);
    const grey = 95 + smoothstep(0.4, 0.62, up) * (120 + 40 * windows);
    return [grey, grey, grey, 255];
  });
  const texture = new DataTexture(Uint8Array.from(texels), width, height);
  return Object.assign(texture, {
    mapping: EquirectangularReflectionMapping,
    magFilter: LinearFilter,
    colorSpace: SRGBColorSpace,
    needsUpdate: true,
  });
}

export class StageSet {
  readonly fog = new Fog(BACKDROP);
  readonly scene = Object.assign(new Scene(), { background: BACKDROP, fog: this.fog, environment: skyTexture() });
  /** Turn this, and slide `tiles` in it, to show a clip's travel. */
  readonly floor = new Group();
  readonly tiles = new Mesh(
    new PlaneGeometry(TILES, TILES, 20, 20).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ map: tileTexture(TILES) }),
  );
  readonly sun = new DirectionalLight('#fff4e4', 2.1);

  constructor() {
    const rim = new DirectionalLight('#cfe0ff', 0.9);
    rim.position.set(-0.7, 0.35, -1);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(1024);
    this.sun.shadow.radius = 3;
    this.tiles.receiveShadow = true;
    const sky = new HemisphereLight('#ffffff', '#8a8fa0', 0.5);
    this.scene.add(this.floor.add(this.tiles), sky, rim, this.sun, this.sun.target);
  }

  /** Metres: a power of two that suits a body of some size. */
  sizeTiles(size: number): void {
    this.tiles.scale.setScalar(2 ** Math.round(Math.log2(size / 4)));
  }

  /** Shadows are cast within a ball. */
  shadeWithin(centre: Vec3, radius: number): void {
    const { position, target, shadow } = this.sun;
    target.position.fromArray(centre);
    position.copy(target.position).addScaledVector(TOWARD_SUN, 2 * radius);
    Object.assign(shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      far: 5 * radius,
    });
    shadow.camera.updateProjectionMatrix();
  }
}

// What every view stands in: a floor that fades into the backdrop, and lights.
import {
  CircleGeometry,
  Color,
  DataTexture,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  RepeatWrapping,
  Scene,
  ShaderChunk,
  ShadowMaterial,
  SRGBColorSpace,
  type Texture,
  Vector3,
} from 'three';
import type { Vec3 } from '../../../math/vec3.js';

const BACKDROP = new Color('#2b303a');
/** Texels across a tile, and tiles across the floor. */
const [TILE_TEXELS, TILES] = [64, 400];
/** sRGB. */
const TILE = { face: [76, 82, 95, 255], line: [100, 107, 123, 255] };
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

// Metal is black under lamps alone, so it mirrors the sky light. An environment map takes seconds to filter with no GPU.
ShaderChunk.lights_fragment_maps += /* glsl */ `
  #if defined(RE_IndirectSpecular) && NUM_HEMI_LIGHTS > 0
    radiance += RECIPROCAL_PI * getHemisphereLightIrradiance(hemisphereLights[0], reflect(-geometryViewDir, geometryNormal));
  #endif`;

export class StageSet {
  readonly fog = new Fog(BACKDROP);
  readonly scene = Object.assign(new Scene(), { background: BACKDROP, fog: this.fog });
  /** Turn this, and slide `tiles` in it, to show a clip's travel. */
  readonly floor = new Group();
  readonly tiles = new Mesh(
    new PlaneGeometry(TILES, TILES, 20, 20).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ map: tileTexture(TILES) }),
  );
  /** The tiles fill the view, and are drawn unlit for a browser with no GPU. Shadows fall on this patch of them. */
  private readonly shade = new Mesh(
    new CircleGeometry().rotateX(-Math.PI / 2),
    new ShadowMaterial({ opacity: 0.38, polygonOffset: true, polygonOffsetFactor: -2, depthWrite: false }),
  );
  readonly sun = new DirectionalLight('#fff4e4', 2.1);

  constructor() {
    const rim = new DirectionalLight('#cfe0ff', 0.9);
    rim.position.set(-0.7, 0.35, -1);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(1024);
    this.sun.shadow.radius = 3;
    this.shade.receiveShadow = true;
    const sky = new HemisphereLight('#ffffff', '#70747f', 2);
    this.scene.add(this.floor.add(this.tiles, this.shade), sky, rim, this.sun, this.sun.target);
  }

  /** Metres: a power of two that suits a body of some size. */
  sizeTiles(size: number): void {
    this.tiles.scale.setScalar(2 ** Math.round(Math.log2(size / 4)));
  }

  /** Shadows are cast within a ball. */
  shadeWithin(centre: Vec3, radius: number): void {
    const { position, target, shadow } = this.sun;
    target.position.fromArray(centre);
    this.shade.position.fromArray(centre).addScaledVector(TOWARD_SUN, -centre[1] / TOWARD_SUN.y);
    this.shade.scale.setScalar(radius / TOWARD_SUN.y);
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

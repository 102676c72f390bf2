// The character and its floor, drawn from four sides on one canvas.
import {
  AnimationMixer,
  Box3,
  Color,
  DirectionalLight,
  GridHelper,
  Group,
  HemisphereLight,
  LoopOnce,
  Mesh,
  MeshStandardMaterial,
  NeutralToneMapping,
  type Object3D,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  ShadowMaterial,
  SkeletonHelper,
  Vector3,
  WebGLRenderer,
} from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { DEGREE } from '../../math/scalar.js';
import { courseAt } from '../../model/clip.js';
import { axesOf, VIEWS, type View } from '../../render/camera.js';
import type { ViewerClip, ViewerData } from '../viewer-data.js';

const TOP: View = { yaw: 0, pitch: 90 * DEGREE };
const COLORS = { wall: 0xb4bbc6, ground: 0x8d94a1, lines: 0x757d8c, sky: 0xffffff, bounce: 0x8a8580 };
/** CSS pixels between views, and the width under which they are set two by two. */
const GAP = 3;
const NARROW = 760;
/** The room round the poses, as a share of their size. */
const MARGIN = 1.12;
/** In sizes of the body: how far the floor reaches, and how far away the eye and the light are. */
const REACH = 12;
/** With no surroundings to mirror, a full metal would be black. */
const MOST_METAL = 0.6;
const SHADOW_TEXELS = 1024;

/** Half the width and the height of a box, seen from a view. */
function halfSpan(box: Box3, view: View): [number, number] {
  const { right, up } = axesOf(view);
  const half = box.getSize(new Vector3()).multiplyScalar(0.5);
  const along = (axis: readonly number[]): number => half.dot(new Vector3(...axis.map(Math.abs)));
  return [along(right), along(up)];
}

function prepare(object: Object3D): void {
  if (!(object instanceof Mesh)) return;
  // The bounds that three.js culls by are those of one pose.
  object.frustumCulled = false;
  object.castShadow = true;
  if (object.material instanceof MeshStandardMaterial) object.material.metalness *= MOST_METAL;
}

export class Stage {
  readonly bones: SkeletonHelper;
  /** Whether the third view is from behind, not from above. */
  behind = false;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new OrthographicCamera();
  private readonly mixer: AnimationMixer;
  private readonly key = new DirectionalLight(COLORS.sky, 1.9);
  private readonly sun = new DirectionalLight(COLORS.sky, 0.6);
  /** Turns under the body, and holds the tiles, which slide. */
  private readonly floor = new Group();
  private readonly tiles: GridHelper;
  private readonly box = new Box3();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly labels: HTMLElement,
    private readonly gltf: GLTF,
    private readonly data: ViewerData,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true, preserveDrawingBuffer: true });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    gltf.scene.traverse(prepare);
    this.mixer = new AnimationMixer(gltf.scene);
    this.bones = new SkeletonHelper(gltf.scene);
    this.bones.setColors(new Color(0xff6854), new Color(0xffda48));
    this.bones.visible = false;

    const count = 2 * Math.ceil((REACH * data.size) / data.tile);
    const side = count * data.tile;
    this.tiles = new GridHelper(side, count, COLORS.lines, COLORS.lines);
    const shadow = new Mesh(
      new PlaneGeometry(side, side).rotateX(-90 * DEGREE),
      new ShadowMaterial({ opacity: 0.3, depthWrite: false }),
    );
    shadow.receiveShadow = true;
    this.floor.add(this.tiles, shadow).position.y = data.floor;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.sun.shadow.radius = 3;
    const sky = new HemisphereLight(COLORS.sky, COLORS.bounce, 1.2);
    this.scene.add(gltf.scene, this.bones, this.floor, sky, this.key, this.sun, this.sun.target);
  }

  choose({ animation, bounds }: ViewerClip): void {
    const { mixer, box, sun, data } = this;
    mixer.stopAllAction();
    mixer.clipAction(this.gltf.animations[animation]).setLoop(LoopOnce, 1).play().clampWhenFinished = true;
    box.set(new Vector3(...bounds.min), new Vector3(...bounds.max));
    // The floor and the standing height are always in view, so that a crouch or a fall is seen as one.
    const { x, z } = box.getCenter(new Vector3());
    box.expandByPoint(new Vector3(x, data.floor, z)).expandByPoint(new Vector3(x, data.floor + data.size, z));
    const radius = box.getSize(new Vector3()).length() / 2;
    box.getCenter(sun.target.position);
    sun.position
      .set(0.1, 1, 0.15)
      .multiplyScalar(2 * radius)
      .add(sun.target.position);
    Object.assign(sun.shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      far: 4 * radius,
    });
    sun.shadow.camera.updateProjectionMatrix();
  }

  /** `laps` counts the loops already played, so that the floor does not jump back. */
  draw(clip: ViewerClip, time: number, laps: number): void {
    const { renderer, canvas, mixer, data } = this;
    mixer.clipAction(this.gltf.animations[clip.animation]).reset().time = time;
    mixer.update(0);
    const { shift, turn } = courseAt(clip, time + laps * clip.duration);
    this.floor.quaternion.set(...turn).invert();
    this.tiles.position.set(-shift[0] % data.tile, 0, -shift[2] % data.tile);

    const { clientWidth, clientHeight } = canvas;
    if (
      canvas.width !== Math.floor(clientWidth * devicePixelRatio) ||
      canvas.height !== Math.floor(clientHeight * devicePixelRatio)
    )
      renderer.setDrawingBufferSize(clientWidth, clientHeight, devicePixelRatio);
    const third = this.behind ? { back: VIEWS.back } : { top: TOP };
    const views: [string, View][] = Object.entries({
      front: VIEWS.front,
      side: VIEWS.side,
      ...third,
      'three-quarters': VIEWS.threeQuarter,
    });
    const columns = clientWidth < NARROW ? 2 : views.length;
    const [width, height] = [
      (clientWidth + GAP) / columns - GAP,
      ((clientHeight + GAP) * columns) / views.length - GAP,
    ].map(Math.floor);
    const spans = views.map(([, view]) => halfSpan(this.box, view));
    const metresAPixel =
      MARGIN * Math.max(...spans.flatMap(([across, up]) => [(2 * across) / width, (2 * up) / height]));

    renderer.shadowMap.needsUpdate = true;
    renderer.setScissorTest(true);
    views.forEach(([name, view], at) => {
      const [left, top] = [(at % columns) * (width + GAP), Math.floor(at / columns) * (height + GAP)];
      this.aim(view, width * metresAPixel, height * metresAPixel);
      this.drawView(view, left, clientHeight - top - height, width, height, metresAPixel);
      this.label(at, name, left, top);
    });
  }

  private aim(view: View, width: number, height: number): void {
    const { camera, key } = this;
    const [right, up, towardEye] = Object.values(axesOf(view)).map((axis) => new Vector3(...axis));
    const [centre, distance] = [this.box.getCenter(new Vector3()), REACH * this.data.size];
    Object.assign(camera, {
      left: -width / 2,
      right: width / 2,
      top: height / 2,
      bottom: -height / 2,
      near: 0,
      far: 2 * distance,
    });
    camera.position.copy(centre).addScaledVector(towardEye, distance);
    camera.up.copy(up);
    camera.lookAt(centre);
    camera.updateProjectionMatrix();
    key.position.copy(towardEye).addScaledVector(right, -0.6).addScaledVector(up, 0.6);
  }

  /** A level view sees the floor edge on, so all under it is painted darker. */
  private drawView(
    view: View,
    left: number,
    bottom: number,
    width: number,
    height: number,
    metresAPixel: number,
  ): void {
    const { renderer, camera, data } = this;
    const under = view.pitch ? 0 : Math.round(height / 2 - (camera.position.y - data.floor) / metresAPixel);
    renderer.autoClear = false;
    renderer.setViewport(left, bottom, width, height);
    for (const [color, rows] of [
      [COLORS.wall, height],
      [COLORS.ground, under],
    ]) {
      renderer.setScissor(left, bottom, width, rows);
      renderer.setClearColor(color);
      renderer.clear();
    }
    renderer.setScissor(left, bottom, width, height);
    renderer.render(this.scene, camera);
  }

  private label(at: number, name: string, left: number, top: number): void {
    const label = this.labels.querySelectorAll('span')[at] ?? this.labels.appendChild(document.createElement('span'));
    if (label.textContent !== name) label.textContent = name;
    Object.assign(label.style, { left: `${left}px`, top: `${top}px` });
  }
}

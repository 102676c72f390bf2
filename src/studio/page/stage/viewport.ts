// A canvas with an orbiting camera. It draws only when something has changed, in one pane or several.
import { signal } from '@preact/signals';
import { OrthographicCamera, PerspectiveCamera, Plane, Raycaster, Vector2, Vector3, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { type Bounds, extentOf } from '../../../math/bounds.js';
import { DEGREE } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { Pace } from './pace.js';
import { StageSet } from './set.js';

export interface Pane {
  label?: string;
  /** Looks along a fixed line, with no perspective, at what the camera orbits. It points towards the eye. */
  from?: Vec3;
  /** Called before the pane is drawn, to show what is its own. */
  prepare?(): void;
}

/** Towards the eye. */
export const SIDES = {
  usual: [0.42, 0.2, 1],
  front: [0, 0, 1],
  side: [1, 0, 0],
  back: [0, 0, -1],
  top: [0, 1, 1e-4],
} as const satisfies Record<string, Vec3>;

const FIELD_OF_VIEW = 28;
/** How much more than a framed body is in view. */
const MARGIN = 1.3;
/** Multiples of the camera's distance from its target: where the fog starts and ends, and the nearest that is drawn. */
const DEPTHS = { fogFrom: 1.3, fogTo: 4.5, near: 0.02 };
const MOST_PIXEL_RATIO = 2;

export function columnsFor(panes: number): number {
  return panes === 4 ? 2 : panes;
}

/** Where each of some panes lies in a picture, from its top left. */
export function paneBoxes(
  count: number,
  wholeWidth: number,
  wholeHeight: number,
): Record<'left' | 'top' | 'width' | 'height', number>[] {
  const columns = columnsFor(count);
  const [width, height] = [wholeWidth / columns, (wholeHeight * columns) / count];
  return Array.from({ length: count }, (_, at) => ({
    left: (at % columns) * width,
    top: Math.floor(at / columns) * height,
    width,
    height,
  }));
}

export class Viewport {
  readonly set = new StageSet();
  readonly scene = this.set.scene;
  readonly renderer = new WebGLRenderer({ antialias: true });
  readonly canvas = this.renderer.domElement;
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly controls = new OrbitControls(this.camera, this.canvas);
  readonly panes = signal<Pane[]>([{}]);
  /** Counts the drawings, for what is laid over the canvas. */
  readonly drawn = signal(0);
  /** While it is set, the canvas is someone else's to size and draw on. */
  isLent = false;
  /** A draft has a quarter of the pixels. */
  isDraft = false;
  /** Metres. The fog lies as if the camera were at least this far from its target. */
  leastFogDistance = 0;
  private readonly flat = new OrthographicCamera();
  private readonly resizing = new ResizeObserver(() => this.invalidate());
  private readonly pace = new Pace(() => this.invalidate());
  private request = 0;

  constructor() {
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.controls.addEventListener('change', this.invalidate);
    this.controls.listenToKeyEvents(this.canvas);
    this.controls.keyRotateSpeed = 12;
    this.resizing.observe(this.canvas);
    this.panes.subscribe(this.invalidate);
    this.canvas.tabIndex = 0;
    this.canvas.ariaLabel = '3D view. Arrow keys slide it, and with Shift turn it.';
    this.canvas.addEventListener('webglcontextrestored', this.invalidate);
  }

  readonly invalidate = (): void => {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      if (!this.isLent) this.draw();
    });
  };

  /** Brings a box into view from a side, and fits the floor and the shadows to it. */
  frame(bounds: Bounds, from: Vec3 = SIDES.usual): void {
    const [[wide, tall, deep], middle] = [extentOf(bounds), vec3.lerp(bounds.min, bounds.max, 0.5)];
    const [width, height] = this.paneSize;
    const [x, , z] = vec3.normalize(from).map(Math.abs);
    const span = Math.max(tall, ((wide * z + deep * x) * height) / (width || 1));
    const distance = (MARGIN * span) / 2 / Math.tan((this.camera.fov * DEGREE) / 2) + (wide * x + deep * z) / 4;
    const size = Math.max(wide, tall, deep);
    this.controls.target.fromArray(middle);
    this.controls.maxDistance = 12 * distance;
    this.controls.minDistance = size / 20;
    this.camera.position.fromArray(vec3.addScaled(middle, vec3.normalize(from), distance));
    this.set.sizeTiles(size);
    this.set.shadeWithin(middle, 1.2 * size);
    this.controls.update();
    this.invalidate();
  }

  /** The ray under the pointer, in the first pane. */
  rayAt({ clientX, clientY }: { clientX: number; clientY: number }): Raycaster {
    const [{ left, top }, [width, height]] = [this.canvas.getBoundingClientRect(), this.paneSize];
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height), this.camera);
    return ray;
  }

  /** Where the pointer is on the plane through a point. The plane faces the camera unless it is given a normal. */
  pointAt(pointer: { clientX: number; clientY: number }, through: Vec3, normal?: Vec3): Vec3 | undefined {
    const facing = normal ? new Vector3(...normal) : this.camera.getWorldDirection(new Vector3());
    const plane = new Plane().setFromNormalAndCoplanarPoint(facing, new Vector3(...through));
    return this.rayAt(pointer).ray.intersectPlane(plane, new Vector3())?.toArray();
  }

  /** Pixels from the canvas's top left, if the point shows in the first pane. */
  placeOf(point: Vec3): [number, number] | undefined {
    const [{ x, y, z }, [width, height]] = [new Vector3(...point).project(this.camera), this.paneSize];
    return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1
      ? undefined
      : [((1 + x) * width) / 2, ((1 - y) * height) / 2];
  }

  /** Draws the canvas at a size in pixels. For use while it is lent. */
  shoot(camera: PerspectiveCamera, width: number, height: number, panes: Pane[]): void {
    const { renderer, canvas } = this;
    if (canvas.width !== width || canvas.height !== height) renderer.setDrawingBufferSize(width, height, 1);
    this.drawPanes(camera, panes, width / renderer.getPixelRatio(), height / renderer.getPixelRatio());
  }

  dispose(): void {
    cancelAnimationFrame(this.request);
    this.isLent = true;
    this.resizing.disconnect();
    this.controls.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private get paneSize(): [number, number] {
    const [{ width, height }] = paneBoxes(this.panes.peek().length, this.canvas.clientWidth, this.canvas.clientHeight);
    return [width, height];
  }

  private fit(camera: PerspectiveCamera, aspect: number): void {
    const distance = camera.position.distanceTo(this.controls.target);
    const haze = Math.max(distance, this.leastFogDistance);
    Object.assign(this.set.fog, { near: DEPTHS.fogFrom * haze, far: DEPTHS.fogTo * haze });
    Object.assign(camera, { aspect, near: DEPTHS.near * distance, far: this.set.fog.far });
    camera.updateProjectionMatrix();
  }

  private flatFrom(from: Vec3, aspect: number): OrthographicCamera {
    const { flat, camera, controls } = this;
    const distance = controls.getDistance();
    const top = distance * Math.tan((camera.fov * DEGREE) / 2);
    Object.assign(flat, { left: -top * aspect, right: top * aspect, top, bottom: -top, near: 0, far: camera.far });
    flat.position.fromArray(from).setLength(distance).add(controls.target);
    flat.lookAt(controls.target);
    flat.updateProjectionMatrix();
    return flat;
  }

  private draw(): void {
    const { renderer, canvas, camera } = this;
    const { clientWidth, clientHeight } = canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO) / (this.isDraft || this.pace.isStruggling() ? 2 : 1);
    if (canvas.width !== Math.floor(clientWidth * ratio) || canvas.height !== Math.floor(clientHeight * ratio))
      renderer.setDrawingBufferSize(clientWidth, clientHeight, ratio);
    this.drawPanes(camera, this.panes.peek(), clientWidth, clientHeight);
    this.drawn.value++;
  }

  private drawPanes(camera: PerspectiveCamera, panes: Pane[], wholeWidth: number, wholeHeight: number): void {
    const { renderer } = this;
    const boxes = paneBoxes(panes.length, wholeWidth, wholeHeight);
    this.fit(camera, boxes[0].width / boxes[0].height);
    renderer.setScissorTest(true);
    panes.forEach(({ from, prepare }, at) => {
      const { left, top, width, height } = boxes[at];
      const bottom = wholeHeight - top - height;
      prepare?.();
      renderer.shadowMap.needsUpdate = at === 0 || prepare !== undefined;
      renderer.setViewport(left, bottom, width, height);
      renderer.setScissor(left, bottom, width, height);
      renderer.render(this.scene, from ? this.flatFrom(from, width / height) : camera);
    });
  }
}

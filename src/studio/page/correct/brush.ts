// The pointer as a brush on a body at rest.
import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, RingGeometry, Vector3 } from 'three';
import type { Vec3 } from '../../../math/vec3.js';
import type { Surface } from '../../../model/mesh.js';
import type { Viewport } from '../stage/viewport.js';
import { onDrag } from '../ui/drag.js';

/** Dabs lie this share of the radius apart. */
const SPACING = 0.3;

export class Brush {
  /** Its outline on the skin. */
  readonly object = new Mesh(
    new RingGeometry(0.95, 1, 48),
    new MeshBasicMaterial({ depthTest: false, transparent: true, side: DoubleSide }),
  );
  /** Called as a stroke starts. It returns what to call with each dab. */
  begin: () => (point: Vec3) => void = () => () => {};
  private readonly body: Mesh;
  private readonly stop = new AbortController();

  constructor(
    private readonly viewport: Viewport,
    { positions, indices }: Surface,
  ) {
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
    this.body = new Mesh(geometry.setIndex(new BufferAttribute(indices, 1)), this.object.material);
    this.object.visible = false;
    const { signal } = this.stop;
    viewport.canvas.addEventListener('pointermove', (event) => event.buttons || this.hover(event), { signal });
    // Before the camera's controls see it.
    viewport.canvas.addEventListener('pointerdown', (event) => this.press(event), { signal, capture: true });
  }

  dispose(): void {
    this.stop.abort();
    this.object.geometry.dispose();
    this.object.material.dispose();
  }

  private hover(event: PointerEvent): Vector3 | undefined {
    const { object, viewport } = this;
    const [hit] = viewport.rayAt(event).intersectObject(this.body);
    if (hit || object.visible) viewport.invalidate();
    object.visible = hit !== undefined;
    if (hit) object.position.copy(hit.point);
    object.quaternion.copy(viewport.camera.quaternion);
    return hit?.point;
  }

  private press(down: PointerEvent): void {
    let last = down.button === 0 ? this.hover(down) : undefined;
    if (!last) return;
    down.stopImmediatePropagation();
    const dab = this.begin();
    dab(last.toArray());
    onDrag(down, (event) => {
      const point = this.hover(event);
      if (!point || point.distanceTo(last ?? new Vector3()) < SPACING * this.object.scale.x) return;
      last = point;
      dab(point.toArray());
    });
  }
}

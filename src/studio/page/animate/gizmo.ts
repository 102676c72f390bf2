// Rings round a joint, by which it is turned about its own axes.
import type { Object3D } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { withRotation } from '../../../motion/posing.js';
import type { Figure } from '../stage/figure.js';
import type { Viewport } from '../stage/viewport.js';
import type { Editor } from './editor.js';

export class Gizmo {
  readonly object: Object3D;
  private readonly controls: TransformControls;

  constructor(
    viewport: Viewport,
    private readonly figure: Figure,
    editor: Editor,
  ) {
    const controls = new TransformControls(viewport.camera, viewport.canvas);
    this.controls = Object.assign(controls, { mode: 'rotate', space: 'local', size: 0.7, showXYZE: false });
    this.object = controls.getHelper();
    let held: ReturnType<Editor['grab']> | undefined;
    controls.addEventListener('change', viewport.invalidate);
    controls.addEventListener('dragging-changed', ({ value }) => {
      viewport.controls.enabled = !value;
      held = value ? editor.grab() : undefined;
    });
    controls.addEventListener('objectChange', () => {
      const bone = figure.bones.findIndex((each) => each.id === controls.object.id);
      held?.key(withRotation(editor.character, held.pose, bone, controls.object.quaternion.toArray()));
    });
  }

  hold(bone: number | undefined): void {
    if (bone === undefined) this.controls.detach();
    else this.controls.attach(this.figure.bones[bone]);
  }

  dispose(): void {
    this.controls.dispose();
  }
}

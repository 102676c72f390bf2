// The character in the 3D view, gliding from each solved pose to the next.
import { useEffect } from 'preact/hooks';
import type { PuppetPose } from '../../../capture/live/puppet.js';
import { type Bounds, boundsOf } from '../../../math/bounds.js';
import { lerp } from '../../../math/scalar.js';
import { blendPoses, jointPosition, worldMatrices } from '../../../model/skeleton.js';
import { axesOf } from '../../../render/camera.js';
import { everyFrame } from '../stage/clock.js';
import { Figure } from '../stage/figure.js';
import { useShown } from '../stage/stage.js';
import type { Viewport } from '../stage/viewport.js';
import type { Model } from '../state/models.js';
import { looks } from './looks.js';
import type { Session } from './session.js';

/** Shares of the height: the room for raised arms above the head, and to each side. */
const ROOM = { above: 0.06, aside: 0.42 };
/** A viewport leaves a margin round what it frames, so a view of the upper body starts this far up from the hips. */
const WAIST = 0.2;
/** Seconds. A slower tracker is not trailed by a longer glide. */
const LONGEST_GLIDE = 0.15;
/** Seconds. Where a drawing takes this long, as with no GPU, one more would only starve the tracker. */
const SLOW_DRAWING = 0.04;

function boundsToShow({ character: { mesh, rig, body } }: Model, isUpper: boolean): Bounds {
  const top = boundsOf(mesh.positions).max[1];
  const [, hips] = jointPosition(worldMatrices(rig.skeleton), body.pelvis);
  const bottom = isUpper ? lerp(hips, top, WAIST) : 0;
  const half = ROOM.aside * (top - bottom);
  return { min: [-half, bottom, -half / 2], max: [half, top + (isUpper ? 0 : ROOM.above * top), half / 2] };
}

function blended(from: PuppetPose, to: PuppetPose, share: number): PuppetPose {
  // A blink is over in a frame or two, and would be lost in a glide.
  return { pose: blendPoses(from.pose, to.pose, share), morphs: to.morphs };
}

export function Actor({ viewport, model, session }: { viewport: Viewport; model: Model; session: Session }): null {
  const figure = useShown(viewport, () => new Figure(model), [model]);
  const [eye, framing, isInset] = [looks.eye.value, looks.framing.value, looks.layout.value === 'camera'];
  useEffect(() => {
    viewport.frame(boundsToShow(model, framing === 'upper'), axesOf(eye).towardEye);
  }, [model.detail.id, eye, framing, isInset]);
  useEffect(() => {
    let [shown, goal]: (PuppetPose | undefined)[] = [];
    let secondsLeft = 0;
    return everyFrame((seconds) => {
      const latest = session.posed.peek();
      if (latest?.character !== model.character) return;
      if (latest !== goal) [goal, secondsLeft] = [latest, Math.min(LONGEST_GLIDE, session.interval)];
      if (secondsLeft <= 0) return;
      const share = seconds > SLOW_DRAWING ? 1 : Math.min(1, seconds / secondsLeft);
      shown = blended(shown ?? latest, latest, share);
      secondsLeft *= 1 - share;
      figure.setPose(shown.pose, undefined, shown.morphs);
      viewport.invalidate();
    });
  }, [figure]);
  return null;
}

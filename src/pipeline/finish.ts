// What a rigged humanoid gains beyond its body's bones: a face, springs and correctives.
import type { Character } from '../model/character.js';
import { smplBonesOf } from '../model/smpl-joints.js';
import type { Collider, Spring } from '../model/spring.js';
import { type Corrective, rigCorrectives } from '../rig/correctives.js';
import { type FaceOptions, type FaceRig, rigFace } from '../rig/face/face-rig.js';
import { rigSprings } from '../rig/springs/springs.js';
import { withPoseShapes } from './pose-shapes.js';
import { type ProgressOptions, runStage } from './progress.js';

export interface FinishOptions extends FaceOptions, ProgressOptions {
  /** Each is made unless it is false. */
  face?: boolean;
  springs?: boolean;
  correctives?: boolean;
}

export interface Finish {
  face?: FaceRig;
  springs?: Spring[];
  colliders?: Collider[];
  correctives?: Corrective[];
}

/**
 * Any other body is left as it is. The clips keep their order, and gain tracks for the chains. A body on SMPL's skeleton,
 * whose tools count on its 24 joints, gains only the tracks of any pose blend shapes that it has.
 */
export async function finishCharacter(
  given: Character,
  options: FinishOptions,
): Promise<Finish & { character: Character }> {
  let done: Finish & { character: Character } = { character: given };
  if (given.body.plan !== 'humanoid') return done;
  if (smplBonesOf(given.rig.skeleton))
    return { character: { ...given, clips: given.clips.map((clip) => withPoseShapes(given, clip)) } };
  if (options.face !== false) done = await runStage('face', options, () => rigFace(given, options));
  return runStage('springs', options, () => {
    if (options.springs !== false) done = { ...done, ...rigSprings(done.character, options.known?.riders) };
    return options.correctives === false ? done : { ...done, ...rigCorrectives(done.character) };
  });
}

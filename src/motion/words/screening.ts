// Audits takes. The skin is nearly all of an audit's time and changes slowly, so it is measured on fewer frames than
// the feet and the pops are.
import { auditClipsTask } from '../../audit/audit.js';
import { ContinuityMeter } from '../../audit/continuity.js';
import { FootMeter } from '../../audit/footwork.js';
import { evenTimes } from '../../audit/frames.js';
import { type ClipAudit, rounded } from '../../audit/report.js';
import type { Subject } from '../../audit/subject.js';
import type { Pool } from '../../kernels/pool.js';
import { range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type Clip, samplePose } from '../../model/clip.js';
import { jointPosition, type Skeleton, worldMatrices } from '../../model/skeleton.js';
import { bakeClip } from '../bake.js';

/** The fewest that the audit takes. */
const FRAMES_A_SECOND = 20;

function thinned(skeleton: Skeleton, clip: Clip): Clip {
  const times = evenTimes(clip, Math.max(1, Math.ceil(clip.duration * FRAMES_A_SECOND)));
  const poses = times.map((time) => samplePose(skeleton, clip, time));
  return { ...clip, tracks: bakeClip(clip.name, skeleton, poses, clip).tracks };
}

/** `pelvis` is the bone that shows how far a clip travels. */
export async function screened(
  subject: Subject,
  pelvis: number,
  clips: readonly Clip[],
  pool: Pool,
): Promise<ClipAudit[]> {
  const { skeleton } = subject.rig;
  const share = Math.ceil(clips.length / pool.size);
  const lanes = range(Math.ceil(clips.length / share)).map((lane) =>
    clips.slice(lane * share, (lane + 1) * share).map((clip) => thinned(skeleton, clip)),
  );
  const skins = (await Promise.all(lanes.map((some) => pool.run(auditClipsTask, { subject, clips: some })))).flat();
  const [feet, continuity] = [new FootMeter(subject), new ContinuityMeter(subject)];
  return clips.map((clip, at) => {
    const [start, end] = [0, clip.duration].map((time) =>
      jointPosition(worldMatrices(skeleton, samplePose(skeleton, clip, time)), pelvis),
    );
    const { motion, ownCourse } = feet.measure(clip, vec3.sub(end, start));
    return {
      ...skins[at],
      motion: rounded({ balance: skins[at].motion.balance, ...continuity.measure(clip, ownCourse), ...motion }),
    };
  });
}

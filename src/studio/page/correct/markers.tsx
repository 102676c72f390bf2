import type { JSX } from 'preact';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { capitalised } from '../../../model/words.js';
import type { Markers } from '../../../rig/markers.js';
import { type Handle, Handles } from '../stage/handles.js';
import { attempt } from '../state/notices.js';
import { Section } from '../ui/controls.js';
import { FinalButton } from '../ui/dialog.js';
import { VectorFields } from '../ui/vector.js';
import type { Bench } from './draft.js';

/** The markers that are offered, in plain words. The rest follow from these. */
const WORDS: Record<string, string> = {
  Head: 'base of the skull',
  Neck: 'base of the neck',
  Spine2: 'chest',
  Hips: 'pelvis',
  Arm: 'shoulder',
  ForeArm: 'elbow',
  Hand: 'wrist',
  Hand_End: 'fingertips',
  UpLeg: 'hip',
  Leg: 'knee',
  Foot: 'ankle',
  ToeBase: 'ball of the foot',
};
const SIDE = /^(Left|Right)/;

const sideOf = (name: string): string => SIDE.exec(name)?.[0].toLowerCase() ?? '';
const labelOf = (name: string): string => capitalised(`${sideOf(name)} ${WORDS[name.replace(SIDE, '')]}`.trim());
const jointsOf = ({ model: { detail }, draft }: Bench): Markers => ({ ...detail.joints, ...draft.value.markers });

/** Mirrored, a twin makes the mirrored move, which keeps a lopsided pose, and the spine stays in its plane. */
function grab(bench: Bench, name: string): (point: Vec3) => void {
  const { draft, isMirrored } = bench;
  const [before, joints] = [draft.value, jointsOf(bench)];
  const twin = name.replace(SIDE, (side) => (side === 'Left' ? 'Right' : 'Left'));
  return (point) => {
    const [x, y, z] = vec3.sub(point, joints[name]);
    const mirrored = isMirrored && { [twin]: vec3.add(joints[twin], [twin === name ? 0 : -x, y, z]) };
    draft.set({ ...before, markers: { ...before.markers, [name]: point, ...mirrored } }, joints);
  };
}

export function MarkerHandles({
  bench,
  chosen,
  onChoose,
}: {
  bench: Bench;
  chosen?: string;
  onChoose(name: string): void;
}): JSX.Element {
  const handles = Object.entries(jointsOf(bench))
    .filter(([name]) => WORDS[name.replace(SIDE, '')])
    .map(
      ([name, point]): Handle => ({
        label: labelOf(name),
        point,
        look: `large ${sideOf(name)} ${name === chosen || bench.draft.value.markers[name] ? 'moved' : ''}`,
        onPick: () => onChoose(name),
        grab: () => grab(bench, name),
      }),
    );
  return <Handles viewport={bench.viewport} handles={handles} />;
}

export function MarkerPanel({ bench, chosen }: { bench: Bench; chosen?: string }): JSX.Element {
  const { joints, edits, keptRig } = bench.model.detail;
  const point = chosen && jointsOf(bench)[chosen];
  return (
    <>
      <Section title="Joints">
        <p class="hint">
          {joints
            ? 'Drag a marker to the middle of its joint, from the front and from the side. Then rebuild.'
            : 'Only a humanoid has markers. If this is one, say so under Body.'}
        </p>
        {joints && keptRig && (
          <p class="hint">It has a rig of its own. Moving a marker replaces that rig and its clips.</p>
        )}
        {Object.keys(edits.markers).length > 0 && (
          <FinalButton
            label="Find the joints again"
            loss="Every marker that you have moved is lost."
            onConfirm={() => attempt(() => bench.rebuild({ markers: null }))}
          />
        )}
      </Section>
      {chosen && point && (
        <Section title={labelOf(chosen)}>
          <VectorFields
            label={labelOf(chosen)}
            value={point}
            digits={3}
            step={0.005}
            onChange={(to) => grab(bench, chosen)(to)}
          />
          <p class="hint">In metres. The arrow keys nudge a marker.</p>
        </Section>
      )}
    </>
  );
}

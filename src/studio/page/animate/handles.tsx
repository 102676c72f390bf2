import type { JSX } from 'preact';
import type { Vec3 } from '../../../math/vec3.js';
import { type Limb, limbLabel } from '../../../model/body.js';
import { jointPosition, NO_BONE, type Pose, worldMatrices } from '../../../model/skeleton.js';
import { capitalised } from '../../../model/words.js';
import { reaching, withPelvisAt } from '../../../motion/posing.js';
import { type Handle, Handles } from '../stage/handles.js';
import type { Viewport } from '../stage/viewport.js';
import { boneLabel } from '../ui/bones.js';
import type { Editor } from './editor.js';

const ENDS: Partial<Record<Limb['kind'], string>> = { arm: 'hand', leg: 'foot' };

interface Props {
  viewport: Viewport;
  editor: Editor;
  chosen?: number;
  hasJoints: boolean;
  onChoose(bone: number): void;
}

/** A dot to pick each main joint by, and a ring to drag each hand and foot and the pelvis by. */
export function PoseHandles({ viewport, editor, chosen, hasJoints, onChoose }: Props): JSX.Element {
  const { character } = editor;
  const { body, rig } = character;
  const worlds = worldMatrices(rig.skeleton, editor.pose);
  const at = (bone: number, label: string, look: string): Handle => ({
    label,
    point: jointPosition(worlds, bone),
    look: bone === chosen ? `${look} chosen` : look,
    onPick: () => onChoose(bone),
  });
  const dragging = (edit: (pose: Pose, point: Vec3) => Pose) => (): ((point: Vec3) => void) => {
    const { pose, key } = editor.grab();
    return (point) => key(edit(pose, point));
  };
  const limbs = body.limbs.filter(({ upper, lower, end }) => new Set([upper, lower, end]).size === 3);
  const rings = [
    {
      ...at(body.pelvis, 'Move the pelvis', 'ring'),
      grab: dragging((pose, point) => withPelvisAt(character, pose, point)),
    },
    ...limbs.map((limb) => ({
      ...at(
        limb.end,
        capitalised(limbLabel(body, limb).replace(limb.kind, ENDS[limb.kind] ?? limb.kind)),
        `ring ${limb.side}`,
      ),
      grab: dragging((pose, point) => reaching(character, pose, limb, point)),
    })),
  ];
  const dot = (bone: number, side = ''): Handle[] =>
    bone === NO_BONE ? [] : [at(bone, boneLabel(character, bone), `small ${side}`)];
  const dots = [
    ...[...body.spine, ...body.neck, body.head, ...(body.tail ?? [])].flatMap((bone) => dot(bone)),
    ...limbs.flatMap(({ girdle, upper, lower, side }) => [girdle, upper, lower].flatMap((bone) => dot(bone, side))),
  ];
  return <Handles viewport={viewport} handles={hasJoints ? [...rings, ...dots] : rings} />;
}

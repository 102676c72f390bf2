import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Euler, Quaternion } from 'three';
import * as mat4 from '../../../math/mat4.js';
import type { Quat } from '../../../math/quat.js';
import * as quat from '../../../math/quat.js';
import { DEGREE } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { samplePose } from '../../../model/clip.js';
import { localMatrix, type Pose, worldMatrices } from '../../../model/skeleton.js';
import { mirrored, withRotation } from '../../../motion/posing.js';
import { boneLabel } from '../ui/bones.js';
import { Button, Section, Select } from '../ui/controls.js';
import { VectorFields } from '../ui/vector.js';
import type { Editor } from './editor.js';

/** Degrees about X, then the turned Y, then the turned Z. */
function anglesOf(rotation: Quat): Vec3 {
  const { x, y, z } = new Euler().setFromQuaternion(new Quaternion(...rotation));
  return vec3.scale([x, y, z], 1 / DEGREE);
}

function rotationOf(angles: Vec3): Quat {
  return new Quaternion().setFromEuler(new Euler(...vec3.scale(angles, DEGREE))).toArray();
}

function Transform({ title, matrix }: { title: string; matrix: mat4.Mat4 }): JSX.Element {
  const { translation, rotation } = mat4.decompose(matrix);
  const row = (label: string, values: Vec3, digits: number, unit: string): JSX.Element => (
    <tr aria-label={`${title} ${label}`}>
      <th scope="row">
        {title} {label}
      </th>
      {values.map((value, at) => (
        <td key={at}>
          {(Number(value.toFixed(digits)) || 0).toFixed(digits)}
          {unit}
        </td>
      ))}
    </tr>
  );
  return (
    <tbody>
      {row('position', translation, 3, '')}
      {row('rotation', anglesOf(rotation), 1, '°')}
    </tbody>
  );
}

export function JointPanel({ editor, bone }: { editor: Editor; bone?: number }): JSX.Element {
  // Many angles give one rotation, so those that were typed are shown for as long as they give it.
  const [typed, setTyped] = useState(vec3.ZERO);
  const { character, pose } = editor;
  const { skeleton } = character.rig;
  if (bone === undefined)
    return (
      <Section title="Joint">
        <p class="hint">Drag a ring to place a hand, a foot or the pelvis. Pick a dot to turn its joint.</p>
        <p class="hint">Each change is keyed at the playhead. Move the playhead on, and pose again.</p>
      </Section>
    );
  const rest = quat.read(skeleton.rest.rotations, bone);
  const own = quat.multiply(quat.invert(rest), quat.read(pose.rotations, bone));
  const turn = (angles: Vec3): void => {
    setTyped(angles);
    editor.change((from) => withRotation(character, from, bone, quat.multiply(rest, rotationOf(angles))));
  };
  const angles = quat.angle(rotationOf(typed), own) < 0.1 * DEGREE ? typed : anglesOf(own);
  return (
    <Section title="Joint" aside={<Button kind="quiet" label="Reset" onClick={() => turn(vec3.ZERO)} />}>
      <p class="hint">
        <b class="joint">{boneLabel(character, bone)}</b>, in degrees from rest
      </p>
      <VectorFields label="Rotation" value={angles} digits={1} step={5} onChange={turn} />
      <table class="transform">
        <Transform title="Local" matrix={localMatrix(pose, bone)} />
        <Transform title="World" matrix={mat4.read(worldMatrices(skeleton, pose), bone)} />
      </table>
    </Section>
  );
}

export function PosePanel({ editor }: { editor: Editor }): JSX.Element {
  const { character } = editor;
  const { skeleton } = character.rig;
  const [copied, copy] = useState<Pose>();
  const poses = [
    [undefined, 'Choose…'] as const,
    [() => skeleton.rest, 'Rest pose'] as const,
    ...character.clips
      .filter(({ layer }) => !layer)
      .map((clip) => [() => samplePose(skeleton, clip, clip.duration / 2), clip.name] as const),
  ];
  return (
    <Section title="Pose">
      <div class="row even">
        <Button label="Mirror" onClick={() => editor.change((pose) => mirrored(character, pose))} />
        <Button label="Copy" onClick={() => copy(editor.pose)} />
        <Button
          label="Paste"
          disabled={copied?.scales.length !== skeleton.rest.scales.length}
          onClick={() => copied && editor.change(() => copied)}
        />
      </div>
      <Select<(() => Pose) | undefined>
        label="Take from"
        value={undefined}
        choices={poses}
        onChange={(pose) => pose && editor.change(pose)}
      />
    </Section>
  );
}

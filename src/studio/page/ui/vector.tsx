import type { JSX } from 'preact';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { type Field, NumberField } from './controls.js';

export function VectorFields({
  label,
  value,
  onChange,
  ...rest
}: Field<Vec3> & { digits: number; step: number }): JSX.Element {
  return (
    <div class="row even">
      {[...'XYZ'].map((axis, at) => (
        <NumberField
          key={axis}
          label={`${label} ${axis}`}
          short={axis}
          value={value[at]}
          onChange={(to) => onChange(vec3.read(value.with(at, to), 0))}
          {...rest}
        />
      ))}
    </div>
  );
}

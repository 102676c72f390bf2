// VRM's expressions, mixed from whichever shapes a face has.
import type { Avatar, Expression } from '../../formats/gltf/write-vrm.js';
import type { Mesh } from '../../model/mesh.js';
import { bothSides, morphNamesOf, ownShapes, VISEMES } from './names.js';

/** Each is made if the face has the first of its shapes. */
const PRESETS: Record<string, Record<string, number>> = {
  happy: { smile: 1, ...bothSides('browOuterUp', 0.3) },
  angry: {
    ...bothSides('browDown'),
    ...bothSides('noseSneer', 0.6),
    ...bothSides('eyeSquint', 0.5),
    ...bothSides('mouthFrown'),
  },
  sad: { browInnerUp: 1, ...bothSides('mouthFrown'), ...bothSides('eyeBlink', 0.2) },
  relaxed: { ...bothSides('mouthSmile', 0.5), ...bothSides('eyeBlink', 0.3) },
  surprised: { browsUp: 1, ...bothSides('eyeWide'), jawOpen: 0.45, mouthFunnel: 0.3 },
  blink: { blink: 1 },
  blinkLeft: { eyeBlinkLeft: 1 },
  blinkRight: { eyeBlinkRight: 1 },
  ...Object.fromEntries(VISEMES.map((name) => [name, { [name]: 1 }])),
};
/** VRM's other presets, whose names a custom expression may not take. */
const OTHER_PRESETS = ['neutral', 'lookUp', 'lookDown', 'lookLeft', 'lookRight'];

/** Every other shape and morph becomes a custom expression, which is how face trackers find ARKit's. */
export function expressionsOf(mesh: Mesh): Pick<Avatar, 'presets' | 'custom'> {
  const shapes = ownShapes(mesh);
  const mixed = (mix: Record<string, number>): Expression =>
    Object.fromEntries(
      Object.entries(mix).flatMap(([shape, weight]) => (shapes[shape] ?? []).map((morph) => [morph, weight])),
    );
  const morphs = morphNamesOf(mesh).filter((name) => name && !name.startsWith('corrective'));
  const presets: Record<string, Expression> = {};
  for (const [name, mix] of Object.entries(PRESETS)) if (shapes[Object.keys(mix)[0]]) presets[name] = mixed(mix);
  const custom: Record<string, Expression> = {};
  const loose = morphs.filter((name) => !Object.values(shapes).flat().includes(name));
  for (const name of Object.keys(shapes)) if (!Object.hasOwn(PRESETS, name)) custom[name] = mixed({ [name]: 1 });
  for (const name of loose) {
    const isPreset = Object.hasOwn(PRESETS, name) || OTHER_PRESETS.includes(name);
    (isPreset ? presets : custom)[name] = { [name]: 1 };
  }
  return { presets, custom };
}

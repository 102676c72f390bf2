// What `export` writes, and which of its options each format has a use for.
import { InputError } from '../model/errors.js';

export const MODEL_FORMATS = ['fbx', 'glb', 'vrm'] as const;
export const MOTION_FORMATS = ['vrma', 'bvh', 'npz'] as const;
export const SKELETONS = ['smpl'] as const;
export const EXPORT_FORMATS = [...MODEL_FORMATS, ...MOTION_FORMATS];
export type ModelFormat = (typeof MODEL_FORMATS)[number];
export type MotionFormat = (typeof MOTION_FORMATS)[number];
export type ExportFormat = ModelFormat | MotionFormat;

export function isMotionFormat(format: string): format is MotionFormat {
  return MOTION_FORMATS.some((each) => each === format);
}

const FORMATS_OF: Record<string, readonly ExportFormat[]> = {
  clip: ['fbx', 'glb', ...MOTION_FORMATS],
  fps: MOTION_FORMATS,
  target: ['fbx', 'glb'],
  rest: ['fbx', 'glb'],
  skeleton: ['fbx', 'glb'],
  lods: ['fbx'],
  title: ['vrm'],
  author: ['vrm'],
};

/** Refuses an option that would do nothing. */
export function checkExportOptions(options: { to: ExportFormat; rest?: string }): void {
  for (const [name, value] of Object.entries<unknown>(options)) {
    const formats = FORMATS_OF[name];
    // The other formats rest in a T-pose anyway.
    const isIdle = value === undefined || value === false || (name === 'rest' && value === 'T');
    if (formats && !isIdle && !formats.includes(options.to))
      throw new InputError(`--${name} is for ${formats.join(', ')}, and this is ${options.to}; leave it out`);
  }
}

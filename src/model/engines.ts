/** The engines that a package can be fitted to. */
export const TARGETS = ['unity', 'unreal', 'godot', 'three'] as const;
export type Target = (typeof TARGETS)[number];

/** The pose that a file's skin is bound in. */
export const REST_POSES = ['modelled', 'T'] as const;
export type RestPose = (typeof REST_POSES)[number];

export const REPAIR_MODES = ['auto', 'always', 'never'] as const;
export type RepairMode = (typeof REPAIR_MODES)[number];

/** The fewest that may be asked for, what is left by default, and the most that a clean mesh keeps unasked. */
export const TRIANGLES = { least: 1000, usual: 60_000, mostKept: 300_000 };

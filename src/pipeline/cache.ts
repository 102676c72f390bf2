/** The slow steps of a package, in order. A mesh is a step only when it is generated. */
export type Step = 'mesh' | 'rig' | 'character' | 'audit';

export interface CacheOptions {
  /** Gives a step's result from an earlier run on the same input and options, or else runs the step and keeps it. */
  cache?: <Result>(step: Step, run: () => Promise<Result>) => Promise<Result>;
}

export function cachedStep<Result>(step: Step, { cache }: CacheOptions, run: () => Promise<Result>): Promise<Result> {
  return cache ? cache(step, run) : run();
}

export type Stage =
  | 'read'
  | 'sculpt'
  | 'roles'
  | 'skeleton'
  | 'repair'
  | 'weights'
  | 'face'
  | 'springs'
  | 'lods'
  | 'motion'
  | 'retarget'
  | 'audit'
  | 'review'
  | 'render'
  | 'write';

/** A stage has begun, or, with `seconds`, has ended. */
export interface ProgressEvent {
  stage: Stage;
  seconds?: number;
}

export interface ProgressOptions {
  onProgress?: (event: ProgressEvent) => void;
}

/** Runs one stage between its two events. */
export async function runStage<Result>(
  stage: Stage,
  { onProgress }: ProgressOptions,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  onProgress?.({ stage });
  const start = performance.now();
  const result = await work();
  onProgress?.({ stage, seconds: (performance.now() - start) / 1000 });
  return result;
}

export type Stage =
  | 'read'
  | 'describe'
  | 'sculpt'
  | 'picture'
  | 'reference'
  | 'generate'
  | 'project'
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
  | 'export'
  | 'render'
  | 'write';

/** A stage has begun, or, with `seconds`, has ended. */
export interface ProgressEvent {
  stage: Stage;
  seconds?: number;
}

export interface ProgressOptions {
  onProgress?: (event: ProgressEvent) => void;
  /** Stops the work before its next stage, and at once where it waits for a server. */
  signal?: AbortSignal;
}

/** Runs one stage between its two events. */
export async function runStage<Result>(
  stage: Stage,
  { onProgress, signal }: ProgressOptions,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  onProgress?.({ stage });
  const start = performance.now();
  const result = await work();
  onProgress?.({ stage, seconds: (performance.now() - start) / 1000 });
  return result;
}

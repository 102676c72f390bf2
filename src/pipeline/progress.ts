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
  | 'film'
  | 'watch'
  | 'capture'
  | 'cloth'
  | 'views'
  | 'train'
  | 'measure'
  | 'retarget'
  | 'audit'
  | 'review'
  | 'export'
  | 'render'
  | 'write';

export const DOINGS: Record<Stage, string> = {
  read: 'reading the file',
  describe: 'reading the words',
  sculpt: 'sculpting a body',
  picture: 'building a body from the picture',
  reference: 'ComfyUI is drawing the reference',
  generate: 'ComfyUI is making the mesh',
  project: 'projecting the reference onto the mesh',
  roles: "reading the file's own rig",
  skeleton: 'finding the body and its joints',
  repair: 'repairing the mesh',
  weights: 'binding the skin',
  face: 'rigging the face',
  springs: 'hanging springs, and correcting joints',
  lods: 'making the levels of detail',
  motion: 'making the clips',
  film: 'ComfyUI is filming the move',
  watch: 'following the person through the video',
  capture: 'fitting a body to what was seen',
  train: 'training the networks',
  measure: 'measuring on what was held out',
  cloth: 'simulating the cloth',
  views: "storing each camera's frames",
  retarget: 'fitting the motion to the body',
  audit: 'measuring every frame',
  review: 'drawing the review',
  export: 'making and checking the files',
  render: 'drawing',
  write: 'writing',
};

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

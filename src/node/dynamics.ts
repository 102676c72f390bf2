// The jobs of learned dynamics. They are kept apart from the other jobs, which load none of this.
export { type BakeDynamicsOptions, type BakeResult, bakeDynamics } from './dynamics-bake.js';
export { type CaptureDynamicsOptions, type CaptureWritten, captureDynamics } from './dynamics-capture.js';
export * from './dynamics-jobs.js';

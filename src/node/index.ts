// The library's part that needs Node: files, image codecs, threads and servers.
export { type Batch, type BatchOptions, type BatchPackage, batch } from './batch/batch.js';
export { serveQueue, type WorkerOptions } from './batch/serve.js';
export { nodeCodecs } from './codecs.js';
export { type ComfyOptions, connectComfy } from './comfyui.js';
export { type Diagnosis, type DoctorOptions, doctor } from './doctor.js';
export * from './dynamics.js';
export { openFootage } from './footage.js';
export * from './jobs.js';
export { connectLlm, type LlmOptions } from './llm.js';
export { nodeNetworks } from './networks.js';
export { createPool } from './pool.js';
export { type MotionFileOptions, type ReferenceOptions, readAssetFile, readMotionFile } from './read.js';

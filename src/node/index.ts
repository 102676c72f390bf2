// The library's part that needs Node: files, image codecs and threads.
export { nodeCodecs } from './codecs.js';
export * from './jobs.js';
export { nodeNetworks } from './networks.js';
export { createPool } from './pool.js';
export { type MotionFileOptions, readAssetFile, readMotionFile } from './read.js';

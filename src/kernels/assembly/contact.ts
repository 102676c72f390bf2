// Crossing faces and depth inside a surface, on a bounding volume hierarchy of four children a node. Eight poses are
// searched together, one to each 16-bit lane of a box: the same faces lie near each other in all, so one walk of the
// tree serves them all. `src/audit/face-tree.ts` lays the nodes out.
export { depthInside } from './contact/depth';
export { refit } from './contact/nodes';
export { attach, findStill, takePoses } from './contact/poses';
export { findCrossings } from './contact/search';

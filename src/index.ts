// The library: everything here also runs in a browser or a worker. Files and threads are in `rigwright/node`.
export type { PoseScore } from './audit/extreme-poses.js';
export type { ModelQuality } from './audit/quality.js';
export type { Audit, Check, ClipAudit, Fault } from './audit/report.js';
export type { Footage, Still } from './capture/video/footage.js';
export { parseCalibration } from './formats/calibration.js';
export type { Refusal, Resolve } from './formats/format.js';
export { writeGlb } from './formats/gltf/write.js';
export { type Motion, type ReadMotionOptions, readMotion } from './formats/motion/read.js';
export type { Recording } from './formats/motion/recording.js';
export { type ReadOptions, type ReadResult, readAsset } from './formats/read.js';
export { blockCharacter } from './generate/block.js';
export { checkDescription, parseDescription } from './generate/description/file.js';
export type { Description } from './generate/description/shape.js';
export type { Generated, SculptOptions } from './generate/generated.js';
export {
  characterFromPicture,
  type FromPictureOptions,
  type PictureCharacter,
} from './generate/picture/from-picture.js';
export { sculptCharacter } from './generate/sculptor.js';
export { type Described, type DescribeOptions, describe } from './generate/words/describe.js';
export { type Ask, describeWithModel, type Question } from './generate/words/model-answer.js';
export type { Health } from './geometry/health.js';
export type { Pool } from './kernels/pool.js';
export type { Mat4 } from './math/mat4.js';
export type { Quat } from './math/quat.js';
export type { Vec3 } from './math/vec3.js';
export type { BodyMap, BodyPlan, Limb, Side } from './model/body.js';
export type { CalibratedCamera } from './model/calibration.js';
export type { Asset, Character, Rig } from './model/character.js';
export { type Clip, samplePose, type Track } from './model/clip.js';
export type { DecodeOptions, ImageCodecs } from './model/codecs.js';
export type { RestPose, Target } from './model/engines.js';
export { InputError, isInputError } from './model/errors.js';
export { LIMITS } from './model/limits.js';
export type { EncodedImage, Material, RgbaImage } from './model/material.js';
export type { Mesh, Part, Surface } from './model/mesh.js';
export { jointPosition, NO_BONE, type Pose, type Skeleton, worldMatrices } from './model/skeleton.js';
export type { Skin } from './model/skin.js';
export { Skinner, type SkinningMethod } from './model/skinning.js';
export { poseMorphWeights, withBetas } from './model/smpl.js';
export type { Collider, Spring } from './model/spring.js';
export { CLIP_NAMES, type ClipName, type ClipOptions, type GeneratedClips, generateClips } from './motion/clips.js';
export { type MotionStyle, STYLES, type StyleOption } from './motion/style.js';
export { type AuditAssetOptions, type Audited, auditAsset } from './pipeline/audit.js';
export { type Exported, type ExportOptions, exportClip } from './pipeline/export.js';
export type { ModelFormat, MotionFormat } from './pipeline/export-formats.js';
export { type ExportedModel, type ExportModelOptions, exportModel } from './pipeline/export-model.js';
export { type Finish, type FinishOptions, finishCharacter } from './pipeline/finish.js';
export { type GenerateOptions, makeFromDescription, makeFromGenerated, makeFromPicture } from './pipeline/generate.js';
export {
  type GeneratorOptions,
  type Generators,
  makeWithGenerators,
  type SavedFile,
} from './pipeline/generators.js';
export { type Inspection, inspectAsset } from './pipeline/inspect.js';
export { type MakeOptions, makePackage, type Package } from './pipeline/make.js';
export type { Manifest, ManifestClip } from './pipeline/manifest.js';
export { captureMove, type VideoMove, type VideoMoveOptions, type VideoMoveReport } from './pipeline/move-video.js';
export { moveAssetFromWords, type WordsMoved, type WordsMoveReport, type WordsOptions } from './pipeline/move-words.js';
export { type DrawOptions, drawAsset } from './pipeline/picture.js';
export type { ProgressEvent, ProgressOptions, Stage } from './pipeline/progress.js';
export type { Origin, Provenance } from './pipeline/provenance.js';
export type { Repair, RepairOptions } from './pipeline/repair.js';
export {
  type Animated,
  type AnimateOptions,
  type AnimationReport,
  animateAsset,
  type ClipReport,
} from './pipeline/retarget.js';
export { asCharacter, type Rigged, type RigOptions, rigAsset } from './pipeline/rig.js';
export { skinAsset } from './pipeline/skin.js';
export { type Picture, VIEWS, type View } from './render/index.js';
export { levelsOfDetail } from './repair/reduce.js';
export { type Corrective, correctiveWeight } from './rig/correctives.js';
export type { FaceRig } from './rig/face/face-rig.js';
export { type Markers, parseMarkers } from './rig/markers.js';
export { type BoneMap, parseBoneMap } from './rig/roles/bone-map.js';
export type { Axis } from './rig/stance/axes.js';
export type { Stance } from './rig/stance/stance.js';
export type { Networks } from './vision/networks.js';

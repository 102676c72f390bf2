// What the Studio's page and its server say to each other. Points are in the model space of a character's latest model.
import type { Description } from '../generate/description/shape.js';
import type { Vec3 } from '../math/vec3.js';
import type { BodyMap, BodyPlan } from '../model/body.js';
import type { Target } from '../model/engines.js';
import type { Collider } from '../model/spring.js';
import type { Stage } from '../pipeline/progress.js';
import type { Corrective } from '../rig/correctives.js';
import type { Markers } from '../rig/markers.js';
import type { Stroke } from '../rig/weights/paint.js';

export type SourceKind = 'mesh' | 'picture' | 'words' | 'block' | 'smpl';

/** A package for an engine or for none, as a zip; or one file. */
export type Download = Target | 'plain' | 'vrm' | 'smpl24';

export interface CharacterEntry {
  id: string;
  name: string;
  kind: SourceKind;
  /** ISO 8601. */
  created: string;
  /** Rises whenever its model, its thumbnail or its package is replaced; 0 until it has a model. */
  revision: number;
  /** Rises only when `model.glb` is replaced, or its edits are taken back. */
  modelRevision: number;
  plan?: BodyPlan;
  /** The clips of its latest model. */
  clips: string[];
  /** Whether its latest model has all of its edits and clips, and is not a first look at them. */
  isCurrent: boolean;
  /** Whether `package/` is there to play and to read the audit from. */
  hasPackage: boolean;
  /** Whether that package is of its latest model, and not of an earlier one. */
  isAudited: boolean;
  /** Those that are up to date, at `/files/characters/ID/downloads/NAME`. */
  downloads: Download[];
  /** Its trained model, by the name of the file that it came from. */
  dynamics?: { name: string; sha256: string };
  /** Why it cannot be opened, such as a damaged or a newer project file. */
  problem?: string;
}

/** What a user has changed. Each is replaced whole, and `null` goes back to what is found. */
export interface Edits {
  markers?: Markers | null;
  body?: BodyPlan | null;
  /** The model's present axes that should point up and forwards. */
  stance?: { up: Vec3; forward: Vec3 } | null;
  /** Metres. */
  height?: number | null;
  strokes?: Stroke[] | null;
  description?: Description;
  /** SMPL's shape coefficients. */
  betas?: number[];
}

export interface CharacterDetail extends CharacterEntry {
  /** Its bones are numbered as `readAsset` numbers those of `model.glb`. */
  body: BodyMap;
  height: number;
  triangles: number;
  /** Whether the rig is its file's own, which markers, a plan or a stance would replace. */
  keptRig: boolean;
  /** Where a humanoid's joints are now, by the names of a markers file. */
  joints?: Markers;
  /** The strokes are in the model already. */
  edits: { markers: Markers; body?: BodyPlan; height?: number; hasStance: boolean; strokes: Stroke[] };
  description?: Description;
  betas?: number[];
  /** The morphs of each of the face's shapes. */
  shapes: Record<string, string[]>;
  colliders: Collider[];
  correctives: Corrective[];
  /** The files of motion and the keyed clips that were added, with the clips that came of each. */
  motions: { id: string; name: string; clips: string[] }[];
  warnings: string[];
}

export interface JobEntry {
  id: string;
  /** The id of the character that it is for. */
  character: string;
  kind: 'build' | 'animate' | 'download';
  download?: Download;
  state: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  stage?: Stage;
  /** From 0 to 1. */
  share: number;
  /** Until it is done, with any wait for the jobs before it. */
  secondsLeft?: number;
  error?: string;
  /** Whether it has ended early, and alone holds the corrections that it was to build. */
  holdsEdits?: boolean;
}

/** A keyed clip or a scene. */
export interface DocumentEntry {
  id: string;
  name: string;
  /** ISO 8601. */
  modified: string;
  problem?: string;
}

/** How the puppet starts. */
export interface PuppetSettings {
  isMirrored: boolean;
  /** A camera's number, from 0, or a part of its name. */
  camera?: string;
  /** The `host:port` of a receiver of VMC. */
  vmc?: string;
}

export interface VmcAnswer {
  /** Whether the receiver's computer has just said that nothing listens at that port. */
  isRefused: boolean;
}

export interface StudioState {
  /** The folder that holds everything. */
  workspace: string;
  mostUploadBytes: number;
  /** As `rigwright puppet` was told. They are not in the page's address, which any other site can link to. */
  puppet?: PuppetSettings;
  /** The newest first. */
  characters: CharacterEntry[];
  /** In the order in which they were asked for. */
  jobs: JobEntry[];
  clips: DocumentEntry[];
  scenes: DocumentEntry[];
}

/**
 * A failure has a status of 400 or more, and `{ error }` in words for the user.
 *
 * GET    /api/events                             server-sent events: a `StudioState` at once, and on every change
 * GET    /api/state                              `StudioState`
 * POST   /api/describe                           `{ prompt, seed? }` gives `{ description, unused }`
 * POST   /api/characters                         `NewCharacter`, or a form whose `file`s are a mesh with its textures, a
 *                                                picture, a description or an SMPL model; gives `{ id }`
 * GET    /api/characters/ID                      `CharacterDetail`, once it has a model
 * PATCH  /api/characters/ID                      `Edits` and `name`; an edit starts a build, in place of any other of its own
 * DELETE /api/characters/ID                      moves it to the workspace's `trash/`
 * POST   /api/characters/ID/build                builds it again as it is; gives `{ job }`
 * POST   /api/characters/ID/motions              a form whose `file`s are motion, or `{ clip: ID }`; gives `{ job }`
 * DELETE /api/characters/ID/motions/MOTION
 * POST   /api/characters/ID/dynamics             a form whose one `file` is a model that was trained on it
 * DELETE /api/characters/ID/dynamics
 * POST   /api/characters/ID/downloads/NAME       gives `{ job }`, or `{}` if that `Download` is up to date
 * DELETE /api/jobs/ID                            cancels it, or forgets one that has ended
 * POST   /api/jobs/ID/retry
 * POST   /api/clips, /api/scenes                 stores a new one; gives `{ id }`
 * GET, PUT, DELETE /api/clips/ID, /api/scenes/ID a write may state `?opened=` in epoch milliseconds, and then fails with
 *                                                `CHANGED_ELSEWHERE` if another editor has written since
 * GET    /api/example                            the example scene, as it is shipped
 * POST   /api/vmc                                `{ to, frame }` sends a `VmcFrame` to a `host:port`; gives `VmcAnswer`
 * GET    /networks/NAME                          a model of `models/`, or a file of LiteRT's
 * GET    /files/characters/ID/model.glb, thumbnail.png, model.dynamics, package/…, downloads/NAME
 */
export type NewCharacter = { description: Description } | { builtIn: 'block' | 'sample' };

export const DYNAMICS_FILE = 'model.dynamics';

/** A status of HTTP. */
export const CHANGED_ELSEWHERE = 412;

/** How a scene in the workspace names a character's file. */
export function castFile(id: string): string {
  return `../characters/${id}/model.glb`;
}

// From what was read in a video to a fitted performer, in stages that each know more than the one before.
import { BONE_NAMES, CAMERA_NAMES, LASTING_NAMES, type Lasting, type LastingName, plainLasting } from './channels.js';
import type { Evidence } from './evidence.js';
import type { Fidelity, FidelityMeter } from './fidelity.js';
import { guessPoses } from './first-guess.js';
import { floorTerm, uprightTerm, whereFeetShow } from './floor-term.js';
import { findFootfalls } from './footfalls.js';
import { LayFigure, USUAL_BUILD } from './lay-figure.js';
import type { KnownMotion } from './library.js';
import type { Likeness } from './likeness.js';
import { outlineTerm } from './outline-term.js';
import { rehearse, type Stagehands } from './rehearsal.js';
import { type Match, priorTerm, retrieve } from './retrieval.js';
import { calibrate, copyFit, type Fit, type Term, track } from './solver.js';
import { depthTerm, jointTerm, landmarkTerm } from './terms.js';

/** Why the refinement was left out. */
export type Unrefined =
  | 'several cameras measured the depths'
  | 'the silhouettes are too unlike'
  | 'it drew the joints away from their landmarks';

export interface Captured {
  fit: Fit;
  matches: Match[];
  /** After the network alone, after the fit, and after any refinement. */
  fidelity: { landmarks: Fidelity; fit: Fidelity; refine?: Fidelity };
  unrefined?: Unrefined;
}

/** What of a body can be learnt from landmarks alone. Where they lie on the bones takes an outline to tell. */
const BUILD_NAMES: readonly LastingName[] = [...BONE_NAMES, 'faceUp', 'faceAhead', 'toeMark', 'soleMark'];
const MARK_NAMES = LASTING_NAMES.filter((name) => !CAMERA_NAMES.includes(name) && !BONE_NAMES.includes(name));
/**
 * A character is built or dressed too unlike the performer to be traced if its silhouette overlaps theirs by less than
 * these, before tracing and after, or if tracing multiplies the error of its joints by more than the last.
 */
const ALIKE = { before: 0.6, after: 0.76, jointError: 1.2 };

function onFloor(fit: Fit, evidence: Evidence, terms: readonly Term[]): Term[] {
  return [...terms, whereFeetShow(evidence, floorTerm(findFootfalls(fit), fit.times))];
}

/** A figure with the performer's own bone lengths. */
function fitPerformer(
  fit: Fit,
  evidence: Evidence,
  library: readonly KnownMotion[],
): { matches: Match[]; prior: Term } {
  const loose = evidence.camera ? BUILD_NAMES : [...CAMERA_NAMES, ...BUILD_NAMES];
  const seen = [landmarkTerm(evidence), depthTerm(evidence), jointTerm(evidence)];
  const upright = evidence.camera ? seen : [...seen, whereFeetShow(evidence, uprightTerm)];
  calibrate(fit, upright, loose, 8);
  track(fit, upright, 5);
  const retrieved = retrieve(fit, evidence.camera ? [] : library);
  const prior = priorTerm(retrieved);
  const terms = onFloor(fit, evidence, [...seen, prior]);
  calibrate(fit, terms, loose, 6);
  track(fit, terms, 3);
  return { matches: retrieved.matches, prior };
}

/** The character itself, with its own skin against the performer's outline. Or why it cannot be. */
async function refine(
  rough: Fit,
  before: Fidelity,
  evidence: Evidence,
  prior: Term,
  tools: CaptureTools,
): Promise<Fit | Unrefined> {
  const { likeness, meter } = tools;
  if (evidence.camera) return 'several cameras measured the depths';
  if (before.overlap < ALIKE.before) return 'the silhouettes are too unlike';
  const fit = { ...copyFit(rough), figure: likeness.figure };
  for (const name of BONE_NAMES) fit.lasting[name] = 0;
  const shape = [jointTerm(evidence), prior, outlineTerm(evidence, likeness)];
  const traced = onFloor(fit, evidence, [landmarkTerm(evidence), depthTerm(evidence), ...shape]);
  calibrate(fit, traced, [...CAMERA_NAMES, ...MARK_NAMES], 6);
  track(fit, traced, 3);
  const after = meter.measure(fit);
  if (after.overlap < ALIKE.after) return 'the silhouettes are too unlike';
  if (after.jointError > ALIKE.jointError * before.jointError) return 'it drew the joints away from their landmarks';
  const biases = await rehearse(fit, likeness, evidence, tools);
  const corrected = onFloor(fit, evidence, [landmarkTerm(evidence, biases), depthTerm(evidence, biases), ...shape]);
  calibrate(fit, corrected, CAMERA_NAMES, 3);
  track(fit, corrected, 3);
  return fit;
}

export interface CaptureTools extends Stagehands {
  likeness: Likeness;
  library: readonly KnownMotion[];
  meter: FidelityMeter;
}

export async function capture(evidence: Evidence, tools: CaptureTools): Promise<Captured> {
  const { library, meter } = tools;
  const lasting: Lasting = { ...plainLasting(), ...evidence.camera };
  const times = evidence.glimpses.map(({ time }) => time);
  const rough = { figure: new LayFigure(USUAL_BUILD), lasting, times, poses: guessPoses(evidence, lasting) };
  const landmarks = meter.measure(rough);
  const { matches, prior } = fitPerformer(rough, evidence, library);
  const fidelity = { landmarks, fit: meter.measure(rough) };
  const fit = await refine(rough, fidelity.fit, evidence, prior, tools);
  if (typeof fit === 'string') return { fit: rough, matches, fidelity, unrefined: fit };
  return { fit, matches, fidelity: { ...fidelity, refine: meter.measure(fit) } };
}

// Bodies that turn onto themselves about the upright axis, and so have no front: a hub with arms or tentacles.
import { cellAt, centreOf } from '../../geometry/grid.js';
import { surfaceCells } from '../../geometry/solid.js';
import * as polyline from '../../math/polyline.js';
import { clamp, mean, median, minBy, quantile, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { RadialKind } from '../../model/body.js';
import type { Surface } from '../../model/mesh.js';
import { radiusAt } from '../body-field.js';
import { type Appendage, findAppendages } from './appendages.js';
import { type CreatureJoints, evenJoints, type LimbJoints } from './joints.js';
import type { Sign } from './lifeless.js';
import { fieldOf, type Survey, surveyAbout } from './survey.js';

/** The hub is the stretch of the axis that is at least this share as deep as its deepest. */
const HUB_DEPTH = 0.6;
/** The least share of an arm's cells that its skin passes through. */
const LEAST_SKIN = 0.1;
/**
 * If this share of the arms start within this share of the height of each other, the rest are the rim of a foot or a
 * bell.
 */
const [RING_SHARE, RING_DEPTH] = [0.75, 0.25];
/** An arm under this share of the usual length is a knob or a frill. */
const KNOB = 0.4;
/** A bone is about this many of its arm's widths long, and an arm has this many. */
const ARM_BONES = { widths: 1.2, least: 3, most: 7 };
/** A star whose arms are more than this many widths long is a brittle star. */
const SLENDER = 7;
const RIBS = 8;
/** Shares of a bell's radius at which a rib has its joints. */
const RIB_STATIONS = [0.2, 0.5, 0.8, 0.97];

const outOf = ([x, , z]: Vec3): number => Math.hypot(x, z);
const tipOf = ({ line }: Appendage): Vec3 => line[line.length - 1];

/** The surface must be centred on the Y axis. Its backbone is its hub, from the bottom up. */
export function surveyRadial(surface: Surface): Survey | undefined {
  const field = fieldOf(surface);
  const axis = polyline.resample([vec3.ZERO, [0, field.height, 0]], field.cell);
  const deepest = Math.max(...axis.map((point) => radiusAt(field, point)));
  const points = axis.filter((point) => radiusAt(field, point) > HUB_DEPTH * deepest);
  if (!points.length) return undefined;
  const backbone = { points, radii: points.map((point) => radiusAt(field, point)), length: points.length * field.cell };
  const skin = surfaceCells(surface, field);
  // Inside a close ring of tentacles the solid may hold strands that have no skin.
  const skinned = findAppendages(field, backbone, false).filter(
    ({ points }) => mean(points.map((point) => skin[cellAt(field, point)])) > LEAST_SKIN,
  );
  const ring = median(skinned.map(({ line }) => line[0][1]));
  const inRing = skinned.filter(
    ({ line }) => Math.abs(line[0][1] - ring) < RING_DEPTH * field.height + Math.max(...backbone.radii) / 2,
  );
  const found = inRing.length > RING_SHARE * skinned.length ? inRing : skinned;
  const usual = median(found.map(({ length }) => length));
  const turn = (arm: Appendage): number => Math.atan2(tipOf(arm)[0], tipOf(arm)[2]);
  const arms = found.filter(({ length }) => length > KNOB * usual).sort((a, b) => turn(a) - turn(b));
  return surveyAbout(surface, field, backbone, arms);
}

function slendernessOf({ appendages }: Survey): number {
  return median(appendages.map(({ length, radius, flatness }) => length / (2 * radius * Math.sqrt(flatness))));
}

function radialKindOf(survey: Survey): RadialKind {
  const { appendages, backbone, field } = survey;
  if (!appendages.length) return 'medusa';
  const hub = vec3.average(backbone.points);
  const rise = mean(appendages.map((arm) => Math.atan2(tipOf(arm)[1] - hub[1], outOf(tipOf(arm)))));
  if (rise < -Math.PI / 4) return 'medusa';
  if (median(appendages.map((arm) => tipOf(arm)[1])) > 0.5 * field.height && rise > 0.2) return 'polyp';
  return slendernessOf(survey) > SLENDER ? 'ophiuroid' : 'asteroid';
}

/** `turning` is from 0 to 1: how well the shape matches itself when it is turned. */
export function radialSigns(survey: Survey, turning: number): Sign[] {
  const { appendages, size } = survey;
  const isMedusa = radialKindOf(survey) === 'medusa';
  const roots = appendages.map(({ line }) => line[0][1]);
  const rootSpread = (quantile(roots, 0.85) - quantile(roots, 0.15)) / size;
  return [
    [smoothstep(0.6, 0.8, turning), 'it does not turn onto itself'],
    // Three or four under a hub are the legs of a stool.
    [appendages.length >= 5 ? 1 : 0, 'it has no legs, wings or tail fin'],
    [smoothstep(0.1, 0.18, median(appendages.map(({ length }) => length)) / size) || 0, 'its arms are only knobs'],
    [smoothstep(1, 2, slendernessOf(survey)) || 0, 'its arms are only knobs'],
    [smoothstep(0.3, 0.18, rootSpread) || 0, 'its arms do not stand in a ring'],
    [isMedusa ? smoothstep(5, 8, slendernessOf(survey)) || 0 : 1, 'it stands on posts'],
  ];
}

/** A line of joints down a bell in each direction, through the middle of its flesh. */
function ribsOf({ field, appendages }: Survey): LimbJoints[] {
  const tentacles = new Set(appendages.flatMap(({ points }) => points.map(String)));
  const bell = Array.from(field.cells, (cell) => centreOf(field, cell)).filter(
    (point) => !tentacles.has(String(point)),
  );
  const radius = outOf(minBy(bell, (point) => -outOf(point)) ?? vec3.X);
  const heights = RIB_STATIONS.map((share) => {
    const ring = bell.filter((point) => Math.abs(outOf(point) - share * radius) < field.cell);
    return median(ring.map(([, y]) => y));
  });
  return range(RIBS).map((rib) => {
    const [x, z] = [Math.sin((2 * Math.PI * rib) / RIBS), Math.cos((2 * Math.PI * rib) / RIBS)];
    const points = RIB_STATIONS.map((share, at): Vec3 => [x * share * radius, heights[at], z * share * radius]);
    return { kind: 'fin', side: x >= 0 ? 'left' : 'right', points };
  });
}

/** Every arm gets the same number of bones: counted one by one, like arms would fall on both sides of a rounding. */
export function fitRadial(survey: Survey): CreatureJoints {
  const { backbone, appendages, field } = survey;
  const radialKind = radialKindOf(survey);
  const bones = clamp(Math.round(slendernessOf(survey) / ARM_BONES.widths), ARM_BONES.least, ARM_BONES.most);
  const arms = appendages.map((arm): LimbJoints => {
    const side = tipOf(arm)[0] >= 0 ? 'left' : 'right';
    return { kind: 'tentacle', side, points: evenJoints(arm.line, bones) };
  });
  const hub = vec3.average(backbone.points);
  const top = vec3.addScaled(backbone.points[backbone.points.length - 1], vec3.Y, field.cell);
  const column = radialKind === 'polyp' ? evenJoints([vec3.ZERO, top], 3) : [hub, top];
  return {
    plan: 'radial',
    radialKind,
    axis: { trunk: column.slice(0, -1), neck: [], tail: [], end: top },
    limbs: [...(radialKind === 'medusa' ? ribsOf(survey) : []), ...arms],
  };
}

// An arm that hangs against the body shows little of a limb's shape, but it is the outermost thing at every height.
import { centreOf, layerAt, sampleField } from '../../geometry/grid.js';
import { blur } from '../../math/filter.js';
import * as polyline from '../../math/polyline.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyField } from '../body-field.js';

/** How far below its shoulder a hanging arm may end, over the shoulder's height. People measure 0.54. */
const REACH = { least: 0.46, most: 0.68 };
/**
 * As shares of the shoulder's height: the outline steps in by at least the first, over the second, where a hand ends.
 */
const HAND_END = { step: 0.012, span: 0.035 };
/** From a limb's side to its middle, the depth rises by at least this for each cell. */
const STEEP = 0.45;

/** The middle of the outermost filled cells of a layer, on the left. */
function outermost(field: BodyField, layer: number): Vec3 {
  const { nx, ny, nz, filled } = field;
  for (let x = nx - 1; x > nx / 2; x--) {
    const cells = range(nz)
      .map((z) => x + nx * (layer + ny * z))
      .filter((cell) => filled[cell]);
    if (cells.length) return centreOf(field, cells[cells.length >> 1]);
  }
  return centreOf(field, (nx - 1) / 2 + nx * layer);
}

/** Inwards from a point of the outline, to the middle of the bulge that it lies on. */
function middleBehind(field: BodyField, point: Vec3, most: number): Vec3 {
  const depthAt = (cells: number): number =>
    sampleField(field, field.depth, vec3.addScaled(point, vec3.X, -cells * field.cell));
  let cells = 0;
  while (cells * field.cell < most && depthAt(cells + 1.5) - depthAt(cells) > 1.5 * STEEP) cells += 0.5;
  return vec3.addScaled(point, vec3.X, -(cells + 0.5) * field.cell);
}

/** The left arm's line, from the height of its shoulder to where the outline steps in under the hand, if it does. */
export function traceHangingArm(field: BodyField, shoulder: number): Vec3[] | undefined {
  const top = layerAt(field, 1, shoulder);
  const outline = range(Math.round((0.8 * shoulder) / field.cell)).map((down) => outermost(field, top - down));
  const widths = blur(
    outline.map(([x]) => x),
    0.8,
  );
  const [span, first, last] = [HAND_END.span, REACH.least, REACH.most].map((share) =>
    Math.ceil((share * shoulder) / field.cell),
  );
  const stepAt = (down: number): number => widths[down - span] - widths[down];
  // The first step, since a hem lower down makes a greater one.
  const isEnd = (down: number): boolean => stepAt(down) > HAND_END.step * shoulder && stepAt(down + 1) <= stepAt(down);
  const end = range(last).slice(first).find(isEnd);
  // An arm that has ended higher up leaves a greater step there.
  if (
    !end ||
    range(first)
      .slice(span)
      .some((down) => stepAt(down) > 2 * stepAt(end))
  )
    return undefined;
  // No part of the arm lies deeper than its share of the way down to the hand allows.
  const tip = range(end).findLast((down) => widths[down] > widths[end] + field.cell) ?? end;
  const line = outline
    .slice(0, tip + 1)
    .map((point, down) => middleBehind(field, point, shoulder * (0.045 - (0.035 * down) / end)));
  return polyline.smooth(line, 3);
}

// A video's landmarks in the fit's own units, with the sides that the network mixed up put right.
import { median, minBy, range, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import type { Lasting } from './channels.js';
import type { Glimpse } from './watch.js';

export interface Evidence {
  glimpses: readonly Glimpse[];
  /** Pixels: the picture, and a metre at the performer's usual distance. */
  width: number;
  height: number;
  scale: number;
  /** Known where several calibrated cameras gave the depths, which are then as good as the rest. */
  camera?: Pick<Lasting, 'pitch' | 'roll' | 'nearness'>;
}

type Pair = { left: number; right: number };

const { eye, ear, mouth, shoulder, elbow, wrist, pinky, index, thumb, hip, knee, ankle, heel, toe } = BODY_POINTS;
/** The twelve joints by which a fit is measured. */
export const JOINT_MARKS = [shoulder, elbow, wrist, hip, knee, ankle].flatMap(({ left, right }) => [left, right]);
const LEGS = [knee, ankle, heel, toe];
const REST = [eye, ear, mouth, shoulder, elbow, wrist, pinky, index, thumb, hip];
/** The ways in which the network goes wrong for a few frames: it crosses the legs, or takes a back for a front. */
const MIX_UPS: Pair[][] = [[], LEGS, [...LEGS, ...REST], REST];
/** Metres a second by which the joints must move more calmly, summed, before the network is overruled. */
const BENEFIT_OF_DOUBT = 0.4;

/** A landmark in metres from the middle of the picture, with Y up. */
export function pictured({ width, height, scale }: Evidence, x: number, y: number): [number, number] {
  return [(x - width / 2) / scale, (height / 2 - y) / scale];
}

function scaleOf({ points, world }: Glimpse): number {
  const spread = (packed: Float32Array): number => {
    const flat = JOINT_MARKS.map((mark): Vec3 => [packed[3 * mark], packed[3 * mark + 1], 0]);
    const middle = vec3.average(flat);
    return Math.hypot(...flat.map((point) => vec3.distance(point, middle)));
  };
  return spread(points) / spread(world);
}

function swapped(glimpse: Glimpse, pairs: readonly Pair[]): Glimpse {
  if (pairs.length === 0) return glimpse;
  const [points, world, visibility] = [glimpse.points.slice(), glimpse.world.slice(), glimpse.visibility.slice()];
  const isTurnedRound = pairs.includes(shoulder);
  for (const [from, to] of pairs.flatMap(({ left, right }) => [
    [left, right],
    [right, left],
  ])) {
    vec3.write(points, to, vec3.read(glimpse.points, from));
    vec3.write(world, to, vec3.read(glimpse.world, from));
    visibility[to] = glimpse.visibility[from];
  }
  // A back that was taken for a front has its depths reversed too, and hands that were read the wrong way round.
  if (isTurnedRound) for (let at = 2; at < world.length; at += 3) world[at] = -world[at];
  return { ...glimpse, points, world, visibility, hands: isTurnedRound ? {} : glimpse.hands };
}

/** The calmest way through the frames' possible mix-ups, by Viterbi's method. */
function unmixed(glimpses: readonly Glimpse[], scale: number): Glimpse[] {
  const choices: number[][] = [];
  let costs = MIX_UPS.map(() => 0);
  let before: Glimpse[] | undefined;
  for (const glimpse of glimpses) {
    const options = MIX_UPS.map((pairs) => swapped(glimpse, pairs));
    const steps = options.map((now, option) =>
      costs.map((cost, earlier) => {
        const last = before?.[earlier] ?? now;
        const moves = JOINT_MARKS.map((mark) =>
          Math.hypot(
            now.points[3 * mark] - last.points[3 * mark],
            now.points[3 * mark + 1] - last.points[3 * mark + 1],
          ),
        );
        const seconds = before ? now.time - last.time : 1;
        return cost + sum(moves) / scale + (option ? BENEFIT_OF_DOUBT * seconds : 0);
      }),
    );
    const best = steps.map((ways) => minBy(ways.keys(), (earlier) => ways[earlier]) ?? 0);
    costs = best.map((earlier, option) => steps[option][earlier]);
    choices.push(best);
    before = options;
  }
  let option = minBy(costs.keys(), (each) => costs[each]) ?? 0;
  const result = [...glimpses];
  for (const frame of range(glimpses.length).reverse()) {
    result[frame] = swapped(glimpses[frame], MIX_UPS[option]);
    option = choices[frame][option];
  }
  return result;
}

export function evidenceOf(
  glimpses: readonly Glimpse[],
  { width, height }: Pick<Evidence, 'width' | 'height'>,
): Evidence {
  const scale = median(glimpses.map(scaleOf));
  return { glimpses: unmixed(glimpses, scale), width, height, scale };
}

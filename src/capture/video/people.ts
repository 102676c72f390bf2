// Who is in a video, from a few frames a second: each person's way through it, and which of them it is about.
import { median, minBy, range, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';
import type { RgbaImage } from '../../model/material.js';
import { BODY_POINTS, type BodyLandmarks, detectBodies, settleBody, trackBody } from '../../vision/body-landmarks.js';
import { type Crop, cropPixels } from '../../vision/crop.js';
import type { Networks } from '../../vision/networks.js';
import type { Footage } from './footage.js';

/** A person in one frame. */
export interface Spot {
  time: number;
  crop: Crop;
  /** Pixels: the middle of the shoulders and hips. */
  middle: Vec3;
  /** The colours of the chest, belly and thighs, which tell one person from another. */
  colors: Vec3[];
  /** The crop in which the body was found again, if it was one from the frame before. */
  followed?: Crop;
}

export interface Person {
  /** In the order of time. */
  spots: Spot[];
}

export class NobodyError extends InputError {
  constructor({ name }: Footage) {
    super(`${name}: no person was found in it; film one whole body, well lit, from head to feet`);
  }
}

/** Frames a second that are looked at. */
const SURVEY_RATE = 3;
const MOST_AT_ONCE = 6;
/** In sides of a crop: two readings this near each other are of one body, and a body goes this far in a second. */
const SAME_BODY = 0.07;
const USUAL_SPEED = 0.8;
/** Light changes a person's colours by about this much, where 1 is from black to full red. */
const USUAL_COLOR_CHANGE = 0.2;
/** A reading that costs more than this, in those two units together, is of somebody new. */
const STRANGER = 2.5;
/** The share of that cost that is left for a body that was found where the person was. */
const FOLLOWED = 0.4;
/** Seconds for which somebody who was lost is still sought where they were. */
const PATIENCE = 1;
/** Whoever is seen less than this share as long as the most seen person is a passer-by, or a trick of the light. */
const FLEETING = 0.15;
/** The side of a patch of colour, in sides of a crop. */
const PATCH = 0.04;

const lastOf = ({ spots }: Person): Spot => spots[spots.length - 1];

function spotOf(time: number, image: RgbaImage, { points, nextCrop: crop }: BodyLandmarks): Spot {
  const { shoulder, hip, knee } = BODY_POINTS;
  const [top, hips, knees] = [shoulder, hip, knee].map(({ left, right }): Vec3 => {
    const [x, y] = vec3.lerp(points[left], points[right], 0.5);
    return [x, y, 0];
  });
  const colors = [vec3.lerp(top, hips, 0.25), vec3.lerp(top, hips, 0.7), vec3.lerp(hips, knees, 0.3)].map(([x, y]) =>
    vec3.read(cropPixels(image, { x, y, side: PATCH * crop.side }, 1), 0),
  );
  return { time, crop, middle: vec3.lerp(top, hips, 0.5), colors };
}

const apart = (a: Spot, b: Spot): number => vec3.distance(a.middle, b.middle) / Math.max(a.crop.side, b.crop.side);

function unlikeness(before: Spot, now: Spot): number {
  // The median, as hands may cover a patch.
  const recolored = median(now.colors.map((color, at) => vec3.distance(color, before.colors[at])));
  const cost = apart(before, now) / (USUAL_SPEED * (now.time - before.time)) + recolored / USUAL_COLOR_CHANGE;
  return now.followed === before.crop ? FOLLOWED * cost : cost;
}

/** The detector sees a whole frame at 224 pixels, so somebody far off shows only in a part of it. */
function tilesOf({ width, height }: RgbaImage): Crop[] {
  const side = Math.max(width, height) / 2;
  const centres = (length: number): number[] => {
    const count = Math.max(1, Math.round((2 * length) / side) - 1);
    return range(count).map((at) => (count === 1 ? length / 2 : side / 2 + ((length - side) * at) / (count - 1)));
  };
  return centres(width).flatMap((x) => centres(height).map((y) => ({ x, y, side })));
}

/** Those who were there before are read where they were, as the detector misses a turned back. */
async function spotsIn(
  time: number,
  image: RgbaImage,
  known: Crop[],
  turn: number,
  networks: Networks,
): Promise<Spot[]> {
  const tiles = tilesOf(image);
  const [whole, close, ...followed] = await Promise.all([
    detectBodies(image, networks),
    known.length ? [] : detectBodies(image, networks, tiles[(Math.floor(tiles.length / 2) + turn) % tiles.length]),
    ...known.map((crop) => trackBody(image, crop, networks)),
  ]);
  const spots: Spot[] = [];
  const add = (body: BodyLandmarks | undefined, from?: Crop): void => {
    const spot = body && { ...spotOf(time, image, body), followed: from };
    if (spot && spots.every((other) => apart(other, spot) > SAME_BODY)) spots.push(spot);
  };
  for (const [at, body] of followed.entries()) add(body, known[at]);
  for (const { crop } of [...whole, ...close]) {
    const isKnown = spots.some(
      (spot) => Math.hypot(spot.crop.x - crop.x, spot.crop.y - crop.y) < 2 * SAME_BODY * crop.side,
    );
    if (!isKnown && spots.length < MOST_AT_ONCE) add(await settleBody(image, crop, networks));
  }
  return spots;
}

/** Gives each spot to the likeliest person, the surest pairs first, or to a new one. */
export function assignSpots(people: Person[], spots: readonly Spot[]): void {
  const pairs = people
    .flatMap((person) => spots.map((spot) => ({ person, spot, cost: unlikeness(lastOf(person), spot) })))
    .filter(({ cost }) => cost < STRANGER)
    .sort((a, b) => a.cost - b.cost);
  const taken = new Set<Person | Spot>();
  for (const { person, spot } of pairs) {
    if (taken.has(person) || taken.has(spot)) continue;
    taken.add(person).add(spot);
    person.spots.push(spot);
  }
  for (const spot of spots) if (!taken.has(spot)) people.push({ spots: [spot] });
}

/** Everyone in a video, from left to right as they are first seen. With nobody there it is a `NobodyError`. */
export async function findPeople(footage: Footage, networks: Networks): Promise<Person[]> {
  const people: Person[] = [];
  let turn = 0;
  for await (const { time, image } of footage.play(SURVEY_RATE)) {
    const recent = people.map(lastOf).filter((spot) => time - spot.time < PATIENCE);
    const crops = recent.slice(0, MOST_AT_ONCE).map(({ crop }) => crop);
    assignSpots(people, await spotsIn(time, image, crops, turn++, networks));
  }
  if (people.length === 0) throw new NobodyError(footage);
  const longest = Math.max(...people.map(({ spots }) => spots.length));
  return people
    .filter(({ spots }) => spots.length >= FLEETING * longest)
    .sort((a, b) => a.spots[0].middle[0] - b.spots[0].middle[0]);
}

/** The index of whoever is largest, longest, and nearest the middle. */
export function mainPerson(people: readonly Person[], { width, height }: Pick<Footage, 'width' | 'height'>): number {
  const weightOf = ({ crop, middle }: Spot): number =>
    Math.min(crop.side, height) * (1 - Math.min(0.5, Math.abs(middle[0] / width - 0.5)));
  return minBy(people.keys(), (at) => -sum(people[at].spots.map(weightOf))) ?? 0;
}

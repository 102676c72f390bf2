// One person followed through every frame of a video. No picture is kept, only a few kilobytes of what was read in it.
import { minBy } from '../../math/scalar.js';
import { SIDES, type Side } from '../../model/body.js';
import { type BodyLandmarks, settleBody, trackBody, trackMirroredBody } from '../../vision/body-landmarks.js';
import type { Crop } from '../../vision/crop.js';
import { readHand } from '../../vision/hand-landmarks.js';
import type { Networks } from '../../vision/networks.js';
import { type HandPose, handPoseOf } from '../hand-pose.js';
import type { Footage, Still } from './footage.js';
import { type Outline, outlineOf } from './outline.js';
import type { Person, Spot } from './people.js';

/** What was read of a person in one frame, with the landmarks as `BodyLandmarks` has them, packed. */
export interface Glimpse {
  time: number;
  points: Float32Array;
  world: Float32Array;
  /** For each landmark, from 0 to 1: that it is in the picture and not hidden. */
  visibility: Float32Array;
  outline: Outline;
  /** In the axes of `world`, where they were read. */
  hands: Partial<Record<Side, HandPose>>;
}

export interface Watched {
  /** Of the frames in which the person was found. */
  glimpses: Glimpse[];
  /** Of every frame that was looked at. */
  times: number[];
}

/** Frames a second that are read at most. A person's motion holds nothing faster. */
export const WATCH_RATE = 30;
/** Seconds between readings of the hands, each of which costs as much as the body. */
const HAND_INTERVAL = 0.19;
/**
 * Frames that are read at once. Each is cropped by the reading that many frames before it, on any number of threads, so
 * that the result is the same.
 */
const IN_FLIGHT = 2;
/** In sides of a crop: one that is farther than this from where the person is known to be has found somebody else. */
const ASTRAY = 0.15;
/** Seconds from the nearest spot within which somebody who was lost is sought again. */
const SOUGHT = 1;

async function bodyIn(
  { time, image }: Still,
  last: Crop | undefined,
  spot: Spot,
  track: typeof trackBody,
  networks: Networks,
): Promise<BodyLandmarks | undefined> {
  const isAstray =
    last && time === spot.time && Math.hypot(last.x - spot.crop.x, last.y - spot.crop.y) > ASTRAY * last.side;
  const followed = last && !isAstray ? await track(image, last, networks) : undefined;
  return followed ?? (Math.abs(time - spot.time) < SOUGHT ? settleBody(image, spot.crop, networks) : undefined);
}

async function handsIn({ image }: Still, body: BodyLandmarks, networks: Networks): Promise<Glimpse['hands']> {
  const hands = await Promise.all(SIDES.map((side) => readHand(image, body, side, networks)));
  return Object.fromEntries(
    SIDES.flatMap((side, at) => (hands[at] ? [[side, handPoseOf(hands[at].world, side)]] : [])),
  );
}

function glimpseOf({ time, image }: Still, body: BodyLandmarks): Glimpse {
  const isInPicture = ([x, y]: readonly number[]): boolean => x >= 0 && y >= 0 && x <= image.width && y <= image.height;
  return {
    time,
    points: Float32Array.from(body.points.flat()),
    world: Float32Array.from(body.world.flat()),
    visibility: Float32Array.from(body.visibility, (value, at) => (isInPicture(body.points[at]) ? value : 0)),
    outline: outlineOf(body.mask, body.crop, image),
    hands: {},
  };
}

export async function watchPerson(footage: Footage, { spots }: Person, networks: Networks): Promise<Watched> {
  const times: number[] = [];
  const crops: Promise<Crop | undefined>[] = [];
  const readings: Promise<Glimpse | undefined>[] = [];
  let handsDue = 0;
  for await (const still of footage.play(WATCH_RATE)) {
    const { time } = still;
    await readings[times.length - 2 * IN_FLIGHT];
    const last = crops.length === IN_FLIGHT ? await crops.shift() : undefined;
    const finding = bodyIn(
      still,
      last,
      minBy(spots, (spot) => Math.abs(spot.time - time)) ?? spots[0],
      times.length % 2 ? trackMirroredBody : trackBody,
      networks,
    );
    const readsHands = time >= handsDue;
    if (readsHands) handsDue = time + HAND_INTERVAL;
    const reading = finding.then(
      async (body) =>
        body && { ...glimpseOf(still, body), hands: readsHands ? await handsIn(still, body, networks) : {} },
    );
    // A failure is met again where the reading is awaited.
    crops.push(
      finding.then(
        (body) => body?.nextCrop,
        () => undefined,
      ),
    );
    reading.catch(() => undefined);
    readings.push(reading);
    times.push(time);
  }
  return { times, glimpses: (await Promise.all(readings)).filter((glimpse) => glimpse !== undefined) };
}

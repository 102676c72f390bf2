// Known motions, as the directions of their bones: what a video is compared with.
import type { Motion } from '../../formats/motion/read.js';
import { clipNameOf } from '../../formats/motion/recording.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type BodyMap, limbOf, SIDES } from '../../model/body.js';
import type { Character } from '../../model/character.js';
import { Figure } from '../../motion/figure.js';
import { CLIP_NAMES, Repertoire } from '../../motion/repertoire.js';
import { Performer } from '../../motion/retarget/performer.js';
import { resolveStyle } from '../../motion/style.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import { BONE_SPANS } from './terms.js';

export interface KnownMotion {
  name: string;
  loop: boolean;
  /** `LIBRARY_RATE` a second, each with a unit vector for each of `BONE_SPANS`, with Y up. */
  frames: Vec3[][];
}

/** Frames a second at which motions are compared. */
export const LIBRARY_RATE = 10;

const { shoulder, elbow, wrist, hip, knee, ankle } = BODY_POINTS;

/** The bone that starts at each of the twelve joints, by its landmark. */
export function bonesOfMarks(body: BodyMap): Map<number, number> {
  return new Map(
    SIDES.flatMap((side): [number, number][] => {
      const [arm, leg] = [limbOf(body, 'arm', side), limbOf(body, 'leg', side)];
      return [
        [shoulder[side], arm.upper],
        [elbow[side], arm.lower],
        [wrist[side], arm.end],
        [hip[side], leg.upper],
        [knee[side], leg.lower],
        [ankle[side], leg.end],
      ];
    }),
  );
}

function framesOf(body: BodyMap, seconds: number, jointsAt: (time: number) => (bone: number) => Vec3): Vec3[][] {
  const bones = bonesOfMarks(body);
  return range(Math.max(1, Math.round(seconds * LIBRARY_RATE))).map((frame) => {
    const jointOf = jointsAt(frame / LIBRARY_RATE);
    return BONE_SPANS.map(({ from, to }) => vec3.direction(jointOf(bones.get(from) ?? 0), jointOf(bones.get(to) ?? 0)));
  });
}

/** The built-in clips, as they are for one character. */
export function generatedMotions(character: Character): KnownMotion[] {
  const figure = new Figure(character);
  const repertoire = new Repertoire(figure, resolveStyle(undefined));
  return CLIP_NAMES.map((name) => {
    const { frames, duration, loop } = repertoire.take(name);
    const jointsAt = (time: number): ((bone: number) => Vec3) => {
      const placement = figure.poser.place(frames[Math.floor((frames.length * time) / duration)]);
      return (bone) => placement.positionOf(bone);
    };
    return { name, loop, frames: framesOf(character.body, duration, jointsAt) };
  });
}

/** Each clip of a file of motion. */
export function recordedMotions({ name, recording }: Motion): KnownMotion[] {
  const performer = new Performer(recording);
  return recording.clips.map((clip) => ({
    name: recording.clips.length > 1 ? `${clipNameOf(name)}: ${clip.name}` : clipNameOf(name),
    loop: clip.loop,
    frames: framesOf(performer.body, clip.duration, (time) => {
      const { joints } = performer.sightAt(clip, time);
      return (bone) => joints[bone];
    }),
  }));
}

// Who plays each track of a scene, and what keeps one from playing.
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { SceneFile, SceneTrack } from '../../../formats/scene-file.js';
import { sum } from '../../../math/scalar.js';
import { messageOf } from '../../../model/errors.js';
import { quoted } from '../../../model/words.js';
import { Actor } from '../../../motion/scene/actor.js';
import { ScenePlayer } from '../../../motion/scene/player.js';
import { stepSeconds } from '../../../motion/scene/ticks.js';
import type { TrackPlayer } from '../../../motion/scene/track.js';
import type { CharacterEntry } from '../../api.js';
import { loadModel, type Model } from '../state/models.js';
import { entryOf } from '../state/server.js';
import { libraryId } from './store.js';

interface Loaded {
  model?: Model;
  actor?: Actor;
  error?: string;
}

export interface Role extends Loaded {
  track: SceneTrack;
  entry?: CharacterEntry;
  /** How long each of its steps lasts. */
  lengths: number[];
  /** Why it cannot be played whole, in a sentence. */
  problem?: string;
  /** Whether its character is being built or read, which may yet mend it. */
  isAwaited: boolean;
  /** It stops short of a clip that is missing. */
  player?: TrackPlayer;
}

export interface Production {
  roles: Role[];
  duration: number;
  player?: ScenePlayer;
  /** Why nothing can be played. */
  problem?: string;
}

/** Tell tracks apart on the timeline and on the floor. */
const TRACK_COLORS = ['#5fb8ff', '#ff8fa3', '#6fdc9a', '#c3a0ff', '#ffab66', '#5fdcd8'];
/** Seconds that are shown for a step whose clip is not known. */
const UNKNOWN_SECONDS = 2;

export const colorOf = (track: number): string => TRACK_COLORS[track % TRACK_COLORS.length];

const actors = new WeakMap<Model, Actor>();

/** Studies the clips one at a time, so that the page answers in between. */
async function loadActor(entry: CharacterEntry, clips: readonly string[]): Promise<Loaded> {
  const model = await loadModel(entry);
  const actor = actors.get(model) ?? new Actor(model.character);
  actors.set(model, actor);
  for (const name of new Set(clips)) {
    await new Promise((resolve) => setTimeout(resolve));
    if (actor.findClip(name)) actor.move(name);
  }
  return { model, actor };
}

/** By id. An older model is kept while a newer is fetched. */
function useLoaded({ tracks }: SceneFile): Record<string, Loaded> {
  const [loaded, setLoaded] = useState<Record<string, Loaded>>({});
  const entries = [...new Set(tracks.flatMap(({ character }) => entryOf(libraryId(character)) ?? []))];
  useEffect(() => {
    let isWanted = true;
    for (const entry of entries.filter(({ revision }) => revision > 0)) {
      const steps = tracks.flatMap(({ character, clips }) => (libraryId(character) === entry.id ? clips : []));
      loadActor(
        entry,
        steps.map(({ clip }) => clip),
      )
        .catch((error): Loaded => ({ error: messageOf(error) }))
        .then((found) => isWanted && setLoaded((all) => ({ ...all, [entry.id]: found })));
    }
    return () => {
      isWanted = false;
    };
  }, [entries.map(({ id, revision }) => `${id} ${revision}`).join()]);
  return loaded;
}

function problemOf(
  { character, clips }: SceneTrack,
  entry: CharacterEntry | undefined,
  { actor, error }: Loaded,
): string | undefined {
  if (!entry)
    return character.file === undefined
      ? 'Its character has not been made yet.'
      : `Its character, “${character.file}”, is not in the library. Choose another.`;
  if (entry.problem ?? error) return `${entry.name} cannot be opened: ${entry.problem ?? error}.`;
  const missing = new Set(clips.map(({ clip }) => clip).filter((clip) => actor && !actor.findClip(clip)));
  if (missing.size === 0 || !entry.isCurrent) return undefined;
  return `Its character has no clip named ${quoted([...missing])}. Choose another clip, or another character.`;
}

function roleOf(track: SceneTrack, all: Record<string, Loaded>): Role {
  const entry = entryOf(libraryId(track.character));
  const loaded = (entry && all[entry.id]) ?? {};
  const { actor, model } = loaded;
  const lengths = track.clips.map((step) => stepSeconds(step, actor?.findClip(step.clip)?.duration ?? UNKNOWN_SECONDS));
  const isLatest = model?.detail.modelRevision === entry?.modelRevision;
  const problem = problemOf(track, entry, isLatest ? loaded : { error: loaded.error });
  const isWhole = actor !== undefined && track.clips.every(({ clip }) => actor.findClip(clip));
  return { ...loaded, track, entry, lengths, problem, isAwaited: !problem && !isWhole };
}

/** The steps before the first that its character lacks. */
function playable({ track, actor }: Role): SceneTrack {
  const missing = track.clips.findIndex(({ clip }) => !actor?.findClip(clip));
  return missing < 0 ? track : { ...track, clips: track.clips.slice(0, missing) };
}

export function useProduction(scene: SceneFile): Production {
  const loaded = useLoaded(scene);
  const roles = scene.tracks.map((track) => roleOf(track, loaded));
  const present = roles.filter(({ actor }) => actor);
  const { player, problem } = useMemo((): Pick<Production, 'player' | 'problem'> => {
    try {
      const cast = present.flatMap(({ actor }) => actor ?? []);
      return { player: new ScenePlayer({ ...scene, tracks: present.map(playable) }, cast) };
    } catch (error) {
      return { problem: `The scene cannot be played: ${messageOf(error)}.` };
    }
  }, [scene, loaded, present.length]);
  for (const [at, role] of present.entries()) role.player = player?.tracks[at];
  const ends = roles.map(({ lengths }) => sum(lengths));
  return { roles, player, problem, duration: Math.max(player?.duration ?? 0, ...ends) };
}

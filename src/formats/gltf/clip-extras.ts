import type { Clip, Travel } from '../../model/clip.js';
import type { Warn } from '../format.js';

/** What glTF has no field for. */
export type Playback = Pick<Clip, 'loop' | 'travel' | 'turn' | 'rootMotion' | 'layer'>;

const EXTRAS_VERSION = 1;

/** The `extras` of an animation. */
export function playbackToExtras({ loop, travel, turn, rootMotion, layer }: Playback): Record<string, unknown> {
  return { rigwright: { version: EXTRAS_VERSION, loop, travel, turn, rootMotion, layer } };
}

function isTravel(value: Partial<Travel> | undefined): value is Travel {
  const direction = value?.direction;
  return Array.isArray(direction) && direction.length === 3 && [value?.speed, ...direction].every(Number.isFinite);
}

/** Undefined for an animation that Rigwright did not write. */
export function playbackFromExtras(extras: Record<string, unknown>, warn: Warn): Playback | undefined {
  const stored = extras.rigwright as ({ version?: unknown } & Partial<Playback>) | undefined;
  if (!stored) return undefined;
  if (stored.version !== EXTRAS_VERSION) {
    warn('its clips have loop and travel notes from a newer Rigwright, which were ignored; upgrade to keep them');
    return undefined;
  }
  return {
    loop: stored.loop === true,
    ...(isTravel(stored.travel) && { travel: stored.travel }),
    ...(Number.isFinite(stored.turn) && { turn: stored.turn }),
    ...(stored.rootMotion === true && { rootMotion: true }),
    ...(stored.layer === true && { layer: true }),
  };
}

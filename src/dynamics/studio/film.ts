// The virtual studio: a character's loose garment simulated through its takes, and filmed from all round.
import { boundsOf } from '../../math/bounds.js';
import type { Character } from '../../model/character.js';
import type { Clip } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import type { Capture, Template, View } from '../capture.js';
import { buildTemplate, type TemplateOptions } from '../template.js';
import { ringOfCameras } from './cameras.js';
import { Cloth } from './cloth.js';
import { type LitSurface, lightSurface } from './lighting.js';
import { Photographer } from './photograph.js';
import { type RoutineName, takesOf } from './routine.js';

export interface FilmSettings extends Omit<TemplateOptions, 'codecs'> {
  /** The last is held out. */
  cameras: number;
  /** The body's height in the pictures. */
  bodyPixels: number;
  /** Frames a second. */
  rate: number;
  routine: RoutineName;
}

export interface FilmOptions extends Partial<FilmSettings>, Pick<TemplateOptions, 'codecs'> {
  /** The character's own clips that are filmed beside the routine. By default, all but layers. */
  clips?: readonly string[];
  /** Whether a view stays in memory once it has been drawn. True by default. */
  keepViews?: boolean;
}

export const FILM_PRESETS = {
  tiny: { vertices: 600, textureSide: 64, cameras: 4, bodyPixels: 64, rate: 15, routine: 'brief' },
  small: { vertices: 2500, textureSide: 256, cameras: 8, bodyPixels: 150, rate: 20, routine: 'full' },
  paper: { vertices: 5000, textureSide: 1024, cameras: 24, bodyPixels: 600, rate: 25, routine: 'full' },
} as const satisfies Record<string, FilmSettings>;

const LIMITS = { cameras: [3, 200], bodyPixels: [32, 2000], rate: [10, 120] } as const;

/** Fills in the small preset, and refuses what cannot be filmed. */
export function settingsOf(options: Partial<FilmSettings>): FilmSettings {
  const stated = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings: FilmSettings = { ...FILM_PRESETS.small, ...Object.fromEntries(stated) };
  for (const [name, [least, most]] of Object.entries(LIMITS)) {
    const value = settings[name as keyof typeof LIMITS];
    if (!(Number.isInteger(value) && value >= least && value <= most))
      throw new InputError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
  }
  return settings;
}

function chosenClips({ clips }: Character, names?: readonly string[]): Clip[] {
  if (!names) return clips.filter(({ layer }) => !layer);
  return names.map((name) => {
    const clip = clips.find((own) => own.name === name);
    if (clip) return clip;
    const choices = clips.length ? `choose from ${clips.map((own) => own.name).join(', ')}` : 'it has none';
    throw new InputError(`there is no clip named "${name}": ${choices}`);
  });
}

/** Draws each view when it is first asked for. */
function viewsOf(
  template: Template,
  truth: Float32Array[][],
  cameras: Capture['cameras'],
  keep: boolean,
): Capture['view'] {
  const [photographer, height] = [new Photographer(template), boundsOf(template.positions).max[1]];
  const kept = truth.map((frames) => frames.map((): { lit?: LitSurface; views: View[] } => ({ views: [] })));
  let last = kept[0][0];
  return (take, frame, camera) => {
    const own = kept[take][frame];
    if (own.views[camera]) return own.views[camera];
    if (!keep && own !== last) last.lit = undefined;
    last = own;
    own.lit ??= lightSurface({ positions: truth[take][frame], indices: template.indices }, height);
    const view = photographer.photograph(own.lit, cameras[camera]);
    if (keep) own.views[camera] = view;
    return view;
  };
}

/** Settings that are left out are the small preset's. The same character and settings give the same bytes. */
export async function filmCapture(character: Character, options: FilmOptions): Promise<Required<Capture>> {
  const settings = settingsOf(options);
  const clips = chosenClips(character, options.clips);
  const template = await buildTemplate(character, { ...settings, codecs: options.codecs });
  if (template.rigidity.every((rigidity) => rigidity === 1))
    throw new InputError(
      'it wears nothing loose, so there is no cloth to learn; use a humanoid with a skirt, a cape or coat tails',
    );
  const { rate } = settings;
  const takes = takesOf(template, character.body, settings.routine, clips, rate);
  const cloth = new Cloth(template, character.body);
  const truth = takes.map(({ poses }) => cloth.simulate(poses, rate));
  const height = boundsOf(template.positions).max[1];
  const cameras = ringOfCameras(truth.flat(), settings.cameras, height, settings.bodyPixels);
  return {
    template,
    cameras,
    heldOutCameras: [cameras.length - 1],
    rate,
    takes,
    view: viewsOf(template, truth, cameras, options.keepViews ?? true),
    truth: (take, frame) => truth[take][frame],
  };
}

// `rigwright move`: a new clip from a video, or from a sentence.
import type { Command } from 'commander';
import { InputError } from '../model/errors.js';
import type { JobOptions } from '../node/jobs.js';
import { withAllow, withMap, withThreads, withWords } from './options.js';
import { type Jobs, type MapFlags, runs, type ServerFlags, serverOptions, withBoneMap } from './running.js';
import { countValue, listValue } from './values.js';

interface MoveFlags extends MapFlags, ServerFlags {
  video?: string[];
  words?: string;
  list?: boolean;
}

interface Told {
  warnings: string[];
  /** What a person is shown. It is no part of the JSON. */
  toString(): string;
}

/** Each way of making a move, by the flags that choose it, and the flags that belong to it. */
const WAYS = {
  '--video': ['video', 'person', 'calibration', 'compare', 'inPlace', 'map'],
  '--words': ['words', 'takes', 'seed', 'loop', 'llm', 'llmModel', 'timeout'],
  '--words and --comfyui': [
    'words',
    'comfyui',
    'videoWorkflow',
    'seed',
    'timeout',
    'person',
    'compare',
    'inPlace',
    'map',
  ],
};

function checkFlags(command: Command, way: keyof typeof WAYS): void {
  const others = Object.values(WAYS)
    .flat()
    .filter((name) => !WAYS[way].includes(name));
  const stray = command.options.find(
    (option) => others.includes(option.attributeName()) && command.getOptionValue(option.attributeName()) !== undefined,
  );
  if (stray) throw new InputError(`${stray.long} does not go with ${way}; leave it out`);
}

function told<Result extends { warnings: string[] }>(result: Result, describe: (result: Result) => string): Told {
  return { ...result, toString: () => describe(result) };
}

async function runMove(
  command: Command,
  jobs: Jobs,
  input: string | undefined,
  flags: MoveFlags & JobOptions,
): Promise<Told> {
  const { video, words, comfyui, output } = flags;
  const [{ describeVideoMove }, { describeWordsMove, listMoves }] = await Promise.all([
    import('./describe-video.js'),
    import('./describe-words.js'),
  ]);
  if (flags.list) return told({ moves: listMoves().split('\n'), warnings: [] }, ({ moves }) => moves.join('\n'));
  if (input === undefined || output === undefined)
    throw new InputError(
      'give a rigged humanoid and the GLB to write, as in: move hero.glb --words "salute" -o out.glb',
    );
  const options = { ...(await withBoneMap(jobs, flags)), ...serverOptions(flags) };
  if (video) {
    checkFlags(command, '--video');
    return told(await jobs.moveFromVideo(input, video, output, options), describeVideoMove);
  }
  if (words === undefined) throw new InputError('give --video with a file, or --words with a sentence');
  checkFlags(command, comfyui === undefined ? '--words' : '--words and --comfyui');
  return comfyui === undefined
    ? told(await jobs.moveFromWords(input, words, output, options), describeWordsMove)
    : told(await jobs.moveFromFilmedWords(input, words, output, { ...options, comfyui }), describeVideoMove);
}

export function addMove(program: Command): void {
  const command = program
    .command('move')
    .description('add a new move to a rigged humanoid, from a video or a sentence')
    .argument('[rigged]', "a humanoid with a skeleton, ours or an artist's")
    .option('--video <file>', 'an MP4, MOV or WebM of a person; give it again for each calibrated camera', listValue)
    .option('--words <sentence>', 'what to do, such as "bow deeply, then wave with the left hand"')
    .option('--list', 'print the moves that --words knows')
    .option('-o, --output <file>', 'the GLB to write')
    .option('--name <name>', "what to call the new clip (default: the video's name, or its moves)")
    .option('--library <folder>', 'your own files of motion: a prior for a video, and more moves for words')
    .option('--person <number>', 'whom to follow, counted from the left (default: the most prominent)', countValue)
    .option('--calibration <file>', 'the cameras of several videos, as Qualisys XML or JSON')
    .option('--compare <file>', 'also write an MP4 of the video beside the character')
    .option('--in-place', "take a video's travel out")
    .option('--takes <count>', 'how many takes of a sentence the audit chooses from (default: 3)', countValue)
    .option('--loop', 'keep one cycle of a written move, without its way in and out')
    .option('--comfyui <url>', 'have the video model on a ComfyUI server film the words, and capture that')
    .option('--video-workflow <file>', 'from words to a video: wan22 (default), or your own in API format');
  runs(
    withThreads(withMap(withWords(withAllow(command)))),
    (jobs, input, flags: MoveFlags) => runMove(command, jobs, input, flags),
    String,
  );
}

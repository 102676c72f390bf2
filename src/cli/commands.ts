// The commands. Each is a call to `rigwright/node`, which is loaded only when one runs.
import { createRequire } from 'node:module';
import { Command, Option } from 'commander';
import { CREATURE_KINDS } from '../generate/creature-kinds.js';
import { InputError } from '../model/errors.js';
import type { SkinningMethod } from '../model/skinning.js';
import type { JobOptions, Made } from '../node/jobs.js';
import { compileLightly } from '../node/light-jit.js';
import { EXPORT_FORMATS, SKELETONS } from '../pipeline/export-formats.js';
import type { RigOptions } from '../pipeline/rig.js';
import { addBatch, addWorker } from './batch.js';
import {
  describeAnimation,
  describeAudit,
  describeExport,
  describeInspection,
  describeMesh,
  describePackage,
} from './describe.js';
import { addDoctor } from './doctor.js';
import { addDynamics } from './dynamics.js';
import { FIRST_STEPS, withMend } from './guidance.js';
import { addMove } from './move.js';
import {
  withAllow,
  withBodyOptions,
  withComfy,
  withEngine,
  withMakeOptions,
  withMap,
  withMotionRate,
  withRigOptions,
  withShape,
  withStrict,
  withThreads,
  withWords,
} from './options.js';
import { addPuppet } from './puppet.js';
import {
  type CommonFlags,
  type Jobs,
  type MapFlags,
  runs,
  type ServerFlags,
  serverOptions,
  withBoneMap,
} from './running.js';
import { addStudio } from './studio.js';
import { axisValue, countValue, listValue, numberValue, sizeValue, VIEW_NAMES, wholeValue } from './values.js';

interface BodyFlags extends CommonFlags, Omit<RigOptions, 'markers'> {
  markers?: string;
}

interface MakeFlags extends BodyFlags, ServerFlags {
  prompt?: string;
}

interface RenderFlags extends CommonFlags {
  view?: string;
  size?: { width: number; height: number };
  skinning?: SkinningMethod;
}

interface AnimateFlags extends MapFlags {
  motion: string;
  inPlace?: boolean;
  rootMotion?: boolean;
}

interface AuditFlags extends CommonFlags {
  clip?: string[];
}

const MESH = 'a GLB, glTF, FBX, OBJ, STL, PLY or VRM file, a zip of one, or an SMPL model';

async function bodyOptions(jobs: Jobs, flags: BodyFlags & JobOptions): Promise<RigOptions & JobOptions> {
  return { ...flags, markers: flags.markers === undefined ? undefined : await jobs.readMarkersFile(flags.markers) };
}

async function runMake(jobs: Jobs, input: string | undefined, flags: MakeFlags & JobOptions): Promise<Made> {
  const { prompt, output } = flags;
  if (input !== undefined && prompt !== undefined)
    throw new InputError(
      `give a file or --prompt, not both; if "${input}" belongs to the prompt, put all its words in quotes`,
    );
  const options = { ...(await bodyOptions(jobs, flags)), ...serverOptions(flags) };
  if (prompt !== undefined) return jobs.makeFromPrompt(prompt, output, options);
  if (input === undefined)
    throw new InputError('give a mesh, a picture or a description file, or words, as in --prompt "a boy scout"');
  return jobs.make(input, output, options);
}

function addMake(program: Command): void {
  const command = program
    .command('make')
    .hook('preAction', compileLightly)
    .description('build a rigged, animated character with its manifest, audit and review')
    .argument('[file]', `${MESH}; a PNG, JPEG or WebP picture; or a description`)
    .option('--prompt <words>', 'who to make, in place of a file')
    .requiredOption('-o, --output <folder>', 'where to write the package');
  runs(
    withThreads(withStrict(withComfy(withWords(withRigOptions(withMakeOptions(withAllow(command))))))),
    runMake,
    describePackage,
  );
}

function addDescribe(program: Command): void {
  const command = program
    .command('describe')
    .description('turn words into a description, to edit and give to make')
    .argument('<words...>', 'who to make')
    .option('-o, --output <file>', 'the JSON file to write (default: print it)')
    .option('--height <metres>', 'how tall to make the character', numberValue);
  runs(
    withWords(command),
    (jobs, _, flags: CommonFlags & ServerFlags) =>
      jobs.describePrompt(command.args.join(' '), { ...flags, ...serverOptions(flags) }),
    ({ output, description }) =>
      output === undefined
        ? JSON.stringify(description, undefined, 2)
        : `${output}: ${description.who.name}, ${description.age}, ${description.height.toFixed(2)} m`,
  );
}

function addInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description("report a mesh's health, axes, body plan and limbs")
    .argument('<mesh>', MESH);
  runs(
    withBodyOptions(withAllow(command)).option(
      '--save-markers <file>',
      'write the joints that were found, to correct for --markers',
    ),
    async (jobs, input, flags: BodyFlags) => jobs.inspect(input, await bodyOptions(jobs, flags)),
    describeInspection,
  );
}

function addRig(program: Command): void {
  const command = program
    .command('rig')
    .hook('preAction', compileLightly)
    .description('give a mesh a skeleton and weights, and no clips')
    .argument('<mesh>', MESH)
    .requiredOption('-o, --output <file>', 'the GLB to write');
  runs(
    withRigOptions(withAllow(command)),
    async (jobs, input, flags: BodyFlags) => jobs.rig(input, flags.output, await bodyOptions(jobs, flags)),
    describeMesh,
  );
}

function addSkin(program: Command): void {
  const command = program
    .command('skin')
    .description("compute new weights on a file's own skeleton")
    .argument('<rigged>', 'a file with a skeleton, of any creature')
    .requiredOption('-o, --output <file>', 'the GLB to write');
  runs(withAllow(command), (jobs, input, flags: CommonFlags) => jobs.skin(input, flags.output, flags), describeMesh);
}

function addAnimate(program: Command): void {
  const command = program
    .command('animate')
    .description('fit a file of motion to a rigged humanoid, and add it as a clip')
    .argument('<rigged>', "a humanoid with a skeleton, ours or an artist's")
    .requiredOption('--motion <file>', 'a BVH, AMC, FBX, GLB, VRMA, or SMPL .npz or .json file')
    .requiredOption('-o, --output <file>', 'the GLB to write')
    .option('--clip <name>', 'the clip to take from a file of several (default: all)')
    .option('--name <name>', "what to call the new clip (default: the file's name, or the clip's)")
    .option('--trim', 'drop a T-pose that stands before the motion')
    .option('--loop', 'keep only the best cycle, and close it')
    .addOption(new Option('--in-place', 'take the travel out').conflicts('rootMotion'))
    .option('--root-motion', 'put travel on the root bone, even for a gait that was made on the spot')
    .option('--tolerance <mm>', 'how far dropping keys may move the skin (default: 3)', numberValue)
    .option('--motion-up <axis>', "the motion's axis that points up, such as z", axisValue)
    .option('--skeleton <file>', 'the ASF of an AMC (default: the one beside it)')
    .option('--save-map <file>', 'write the roles that were used, to correct for --map');
  runs(
    withShape(withMap(withMotionRate(withAllow(command)))),
    async (jobs, input, { rootMotion, ...flags }: AnimateFlags) =>
      jobs.animate(input, flags.motion, flags.output, {
        ...(await withBoneMap(jobs, flags)),
        inPlace: rootMotion ? false : flags.inPlace,
      }),
    describeAnimation,
  );
}

function addExport(program: Command): void {
  const command = program
    .command('export')
    .description("write a character, or one of a humanoid's clips, in another format")
    .argument('<rigged>', 'a file with a skeleton')
    .addOption(new Option('--to <format>', "the format (default: the output's extension)").choices(EXPORT_FORMATS))
    .requiredOption('-o, --output <file>', 'the file to write')
    .option('--clip <name>', 'the only clip to write')
    .option('--fps <rate>', 'frames a second of a BVH, VRMA or NPZ (default: 60)', numberValue)
    .addOption(new Option('--skeleton <kind>', "put a humanoid on SMPL's 24 joints").choices(SKELETONS))
    .option('--lods', 'add lower levels of detail to an FBX')
    .option('--title <name>', "a VRM's name (default: the output's)")
    .option('--author <name>', "a VRM's author");
  runs(
    withShape(withMap(withEngine(withAllow(command)))),
    async (jobs, input, flags: MapFlags) => jobs.exportFile(input, flags.output, await withBoneMap(jobs, flags)),
    describeExport,
  );
}

function addAudit(program: Command): void {
  const command = program
    .command('audit')
    .description("measure every frame of a character's clips")
    .argument('<rigged>', 'a file with a skeleton, of any creature')
    .option('-o, --output <folder>', 'also write audit.json and the review there')
    .option('--clip <name>', 'audit only this clip; give it again for more', listValue);
  runs(
    withThreads(withStrict(withAllow(command))),
    (jobs: Jobs, input: string, flags: AuditFlags) => jobs.audit(input, { ...flags, clips: flags.clip }),
    describeAudit,
  );
}

function addRender(program: Command): void {
  const command = program
    .command('render')
    .description('draw the whole body, a clip or a sheet, or film a clip or a scene')
    .argument('<mesh>', `${MESH}; or a .scene.json`)
    .requiredOption('-o, --output <file>', 'the PNG or MP4 to write')
    .option('--clip <name>', 'the clip to film, or to draw from three sides')
    .option('--time <seconds>', 'draw only this moment of the clip or scene', numberValue)
    .addOption(new Option('--sheet <kind>', 'draw every clip, or the ten extreme poses').choices(['clips', 'poses']))
    .option('--frames <count>', 'frames of each clip on a sheet (default: 8)', wholeValue)
    .addOption(
      new Option('--view <side>', 'where to look from (default: near the front)').choices(Object.keys(VIEW_NAMES)),
    )
    .option('--size <pixels>', "such as 800 or 1280x720 (default: 1024; 720 for a film; a scene's own)", sizeValue)
    .option('--fps <rate>', "frames a second of a film (default: 30, or a scene's own)", numberValue)
    .option('--loops <count>', 'how many times a film plays its clip (default: 1)', countValue)
    .option('--skeleton', 'draw the bones through the body')
    .option('--weights [bone]', "colour the mesh by all its weights, or by one bone's")
    .addOption(
      new Option('--skinning <method>', 'how to blend bones (default: linear)').choices([
        'linear',
        'dual-quaternion',
        'one-hot',
      ]),
    );
  runs(
    withShape(withThreads(withAllow(command))),
    (jobs, input, { view, size, skinning, ...flags }: RenderFlags) =>
      jobs.render(input, flags.output, {
        ...flags,
        ...size,
        view: view ? VIEW_NAMES[view] : undefined,
        method: skinning,
      }),
    ({ output, width, height, frames }) =>
      `${output}: ${width} × ${height} pixels${frames ? `, ${frames} frames` : ''}`,
  );
}

function addSample(program: Command): void {
  const command = program
    .command('sample')
    .description('write an unrigged humanoid or creature to try the other commands on')
    .requiredOption('-o, --output <file>', 'the GLB to write')
    .addOption(
      new Option('--creature <kind>', 'a creature or a prop (default: a little knight)').choices(
        Object.keys(CREATURE_KINDS),
      ),
    )
    .option('--block', 'a rigged figure of rigid blocks, for learning forward kinematics')
    .option('--seed <number>', 'one of many varied bodies of that kind', wholeValue);
  runs(command, (jobs, _, flags: CommonFlags) => jobs.sample(flags.output, flags), describeMesh);
}

export function buildProgram(): Command {
  const { version, description } = createRequire(import.meta.url)('../../package.json');
  const program = new Command('rigwright')
    .description(description)
    .version(version)
    .addHelpText('after', FIRST_STEPS)
    .configureOutput({ outputError: (message, write) => write(withMend(message)) })
    .exitOverride();
  for (const add of [
    addMake,
    addDescribe,
    addInspect,
    addRig,
    addSkin,
    addAnimate,
    addMove,
    addExport,
    addAudit,
    addRender,
    addSample,
    addDynamics,
    addStudio,
    addPuppet,
    addBatch,
    addWorker,
    addDoctor,
  ])
    add(program);
  return program;
}

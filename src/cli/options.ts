// The groups of options that commands share.
import { type Command, Option } from 'commander';
import { BODY_PLANS } from '../model/body.js';
import { REST_POSES, TARGETS } from '../model/engines.js';
import { STYLES } from '../motion/style.js';
import { REPAIR_MODES, TRIANGLES } from '../repair/modes.js';
import { axisValue, countValue, listValue, numbersValue, numberValue, styleValue, wholeValue } from './values.js';

export function withStanceOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--body <plan>', 'what kind of body it is (default: found from its shape)').choices(BODY_PLANS),
    )
    .option('--up <axis>', "the file's axis from feet to head, such as z or -y", axisValue)
    .option('--forward <axis>', "the file's axis that the body faces", axisValue)
    .option('--height <metres>', 'how tall to make the character', numberValue);
}

export function withBodyOptions(command: Command): Command {
  return withStanceOptions(command).option('--markers <file>', "a JSON file that pins any of a humanoid's joints");
}

export function withAllow(command: Command): Command {
  return command.option(
    '--allow <folder>',
    "let a file's references reach this folder too; give it again for more",
    listValue,
  );
}

export function withShape(command: Command): Command {
  return command.option('--betas <numbers>', "the shape of an SMPL model's body, such as 1.5,-0.5", numbersValue);
}

export function withRepairOptions(command: Command): Command {
  return command
    .option('--rerig', "drop the file's own rig and clips, and start again")
    .addOption(
      new Option('--repair <when>', 'remesh a generated or scanned mesh (default: auto)').choices(REPAIR_MODES),
    )
    .option('--triangles <count>', `the most to leave (default: ${TRIANGLES.usual} after a repair)`, countValue);
}

export function withRigOptions(command: Command): Command {
  return withRepairOptions(withShape(withBodyOptions(command)));
}

/** What a package is given once it has a rig. */
export function withMakeOptions(command: Command): Command {
  command
    .option('--style <style>', `${Object.keys(STYLES).join(', ')}, or parameters, as in heavy,pace=1.1`, styleValue)
    .option('--root-motion', 'put travel and turning on the root bone (default: clips stay in place)')
    .option('--no-face', "leave a humanoid's face as it is")
    .option('--no-springs', 'hang no chains on hair and cloth')
    .option('--no-correctives', 'add no morphs for elbows and shoulders')
    .option(
      '--motions <path>',
      'add a file of motion, or a folder of them; one named like a built-in clip replaces that',
    );
  return withEngine(withMotionRate(command));
}

export function withEngine(command: Command): Command {
  return command
    .addOption(new Option('--target <engine>', "use that engine's bone names, units and maps").choices(TARGETS))
    .addOption(
      new Option('--rest <pose>', "the pose to bind a humanoid's skin in (default: modelled)").choices(REST_POSES),
    );
}

export function withThreads(command: Command): Command {
  return command.option('--threads <count>', 'how many threads to use (default: one a core)', countValue);
}

export function withStrict(command: Command): Command {
  return command.option('--strict', 'exit with 3 if the audit finds a fault');
}

export function withMotionRate(command: Command): Command {
  return command.option('--motion-fps <rate>', 'frames a second of motion whose file states none', numberValue);
}

export function withMap(command: Command): Command {
  return command.option('--map <file>', 'a JSON file that names the bone for any role');
}

export function withWords(command: Command): Command {
  return command
    .option('--seed <number>', 'another look for the same words (default: 0)', wholeValue)
    .option('--llm <url>', 'have a model on Ollama or an OpenAI-compatible server read the words')
    .option('--llm-model <name>', 'which of its models (default: its only one)')
    .option('--timeout <seconds>', 'how long to wait for a server (default: 600; 1800 for a ComfyUI job)', numberValue);
}

export function withComfy(command: Command): Command {
  return command
    .option('--comfyui <url>', 'have the models on a ComfyUI server make the mesh')
    .option('--image-workflow <file>', 'from words to a picture: qwen-image (default), or your own in API format')
    .option('--mesh-workflow <file>', 'from a picture to a mesh: trellis2 (default), hunyuan3d, or your own')
    .option('--tries <count>', 'how many seeds to try at each gate (default: 3)', countValue);
}

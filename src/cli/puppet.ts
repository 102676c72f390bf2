// The command that opens the Studio on its live puppet.

import { type Command, InvalidArgumentError } from 'commander';
import { parseVmcAddress } from '../formats/vmc.js';
import { withAllow } from './options.js';
import { type StudioFlags, serveStudio, withServing } from './studio.js';

interface PuppetFlags extends StudioFlags {
  mirror: boolean;
  camera?: string;
  vmc?: string;
  allow?: string[];
}

function vmcValue(text: string): string {
  try {
    parseVmcAddress(text);
    return text;
  } catch {
    throw new InvalidArgumentError('Give a host and a port, such as 127.0.0.1:39539.');
  }
}

export function addPuppet(program: Command): void {
  const command = program
    .command('puppet')
    .description('have a character copy you through your camera, in a browser')
    .argument('[rigged]', "a rigged humanoid (default: the library's newest, or the block character)")
    .option('--no-mirror', 'your right arm moves its right arm, and not the one that a mirror would')
    .option('--camera <which>', "a camera's number, from 0, or a part of its name (default: the browser's choice)")
    .option('--vmc <host:port>', 'send the pose to a receiver of VMC, such as 127.0.0.1:39539', vmcValue);
  withServing(withAllow(command)).action(
    (file: string | undefined, { mirror, camera, vmc, allow, ...flags }: PuppetFlags) =>
      serveStudio(flags, { file, allow, settings: { isMirrored: mirror, camera, vmc } }),
  );
}

// Starts jax-js on WebGPU. Neither it nor Node's WebGPU is in a plain install, so they are loaded only here.
import type * as Jax from '@jax-js/jax';
import { InputError, messageOf } from '../../model/errors.js';

/** Dawn, the WebGPU of Chromium, as a Node add-on. */
interface NodeWebGpu {
  create(options: string[]): GPU;
  globals: object;
}

/** A name in a variable keeps a bundler from looking for it. */
const NODE_WEBGPU = 'webgpu';
const OR_CPU = 'or train on the cpu device';

function missing(name: string): (error: unknown) => never {
  return (error) => {
    const [reason] = messageOf(error).split('\n');
    const message = `training on WebGPU needs the package ${name}: run "npm install ${name}", ${OR_CPU} (${reason})`;
    throw new InputError(message, { cause: error });
  };
}

/** jax-js looks for WebGPU where a browser has it, so in Node it is put there. */
async function provideWebGpu(): Promise<void> {
  if (globalThis.navigator?.gpu) return;
  if (!globalThis.process?.versions?.node)
    throw new InputError(`this browser offers no WebGPU: use one that does, on https or localhost, ${OR_CPU}`);
  const { create, globals }: NodeWebGpu = await import(NODE_WEBGPU).catch(missing(NODE_WEBGPU));
  if (!globalThis.navigator) Object.assign(globalThis, { navigator: { userAgent: 'Node.js' } });
  Object.assign(globalThis, globals);
  Object.assign(navigator, { gpu: create([]) });
}

export async function jaxOnWebGpu(): Promise<typeof Jax> {
  const jax = await import('@jax-js/jax').catch(missing('@jax-js/jax'));
  await provideWebGpu();
  if (!(await jax.init('webgpu')).includes('webgpu'))
    throw new InputError(`WebGPU found no graphics adapter: install the GPU's driver, ${OR_CPU}`);
  return jax;
}

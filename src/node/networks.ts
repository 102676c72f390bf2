import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';
import { type LiteRt, liteRtNetworks } from '../vision/lite-rt.js';
import { NETWORK_NAMES, type NetworkName, type Networks } from '../vision/networks.js';

/** The folder of the networks, and of LiteRT's scripts and WebAssembly. */
export const MODELS = fileURLToPath(new URL('../../models/', import.meta.url));
const LITE_RT = join(MODELS, 'litert_wasm_compat_internal');

const fileOf = (name: NetworkName): string => join(MODELS, `${name}.tflite`);

/** What `nodeNetworks` reads. */
export const NETWORK_FILES = [...NETWORK_NAMES.map(fileOf), `${LITE_RT}.wasm`];

/**
 * LiteRT is made for browsers, and starts as it would in a worker: it asks for its script, and then takes the factory
 * from `self`. That route is not a public one, so its version is pinned.
 */
async function startLiteRt(): Promise<LiteRt> {
  const script = `${LITE_RT}.js`;
  const source = `${readFileSync(script, 'utf8')}\nreturn ModuleFactory;`;
  const factory = compileFunction(source, ['require', '__dirname'])(createRequire(import.meta.url), MODELS);
  // It would warn if it found no graphics adapter to ask, so it is lent one that has no device to give.
  const lent = {
    self: { ModuleFactory: factory, Module: { print() {}, printErr() {} } },
    importScripts() {},
    navigator: {
      gpu: {
        requestAdapter: async () => ({ features: new Set(), limits: {}, info: {}, requestDevice: async () => null }),
      },
    },
  };
  const before = Object.keys(lent).map((name) => [name, Object.getOwnPropertyDescriptor(globalThis, name)] as const);
  const liteRt = await import('./bundled/lite-rt.js');
  for (const [name, value] of Object.entries(lent))
    Object.defineProperty(globalThis, name, { value, configurable: true });
  try {
    await liteRt.loadLiteRt(script);
  } finally {
    for (const [name, own] of before) {
      if (own) Object.defineProperty(globalThis, name, own);
      else Reflect.deleteProperty(globalThis, name);
    }
  }
  return liteRt;
}

/** The shipped networks, on the CPU. Nothing is loaded until one is first run. */
export const nodeNetworks: Networks = liteRtNetworks(
  startLiteRt,
  async (name) => new Uint8Array(await readFile(fileOf(name))),
);

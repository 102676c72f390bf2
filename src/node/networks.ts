import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction } from 'node:vm';
import type { CompiledModel } from '@litertjs/core';
import type { NetworkName, Networks } from '../vision/networks.js';

type LiteRt = typeof import('@litertjs/core');

/**
 * LiteRT is made for browsers, and starts as it would in a worker: it asks for its script, and then takes the factory
 * from `self`. That route is not a public one, so its version is pinned.
 */
async function startLiteRt(): Promise<LiteRt> {
  const require = createRequire(import.meta.url);
  const script = require.resolve('@litertjs/core/wasm/litert_wasm_compat_internal.js');
  const source = `${readFileSync(script, 'utf8')}\nreturn ModuleFactory;`;
  const factory = compileFunction(source, ['require', '__dirname'])(require, dirname(script));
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
  const liteRt = await import('@litertjs/core');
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

let started: Promise<LiteRt> | undefined;
const models = new Map<NetworkName, Promise<CompiledModel>>();

async function compile({ loadAndCompile }: LiteRt, name: NetworkName): Promise<CompiledModel> {
  const bytes = await readFile(new URL(`../../models/${name}.tflite`, import.meta.url));
  return loadAndCompile(new Uint8Array(bytes), { accelerator: 'wasm' });
}

/** The shipped networks, on the CPU. Nothing is loaded until one is first run. */
export const nodeNetworks: Networks = {
  async run(name, input) {
    started ??= startLiteRt();
    const liteRt = await started;
    const compiling = models.get(name) ?? compile(liteRt, name);
    models.set(name, compiling);
    const side = Math.sqrt(input.length / 3);
    const tensor = new liteRt.Tensor(new Float32Array(input), [1, side, side, 3]);
    const outputs = await (await compiling).run([tensor]);
    const values = outputs.map((output) => Float32Array.from(output.toTypedArray()));
    for (const each of [tensor, ...outputs]) each.delete();
    return values;
  },
};

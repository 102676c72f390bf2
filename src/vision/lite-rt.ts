// The shipped networks on LiteRT, wherever that has been started.
import type { CompiledModel } from '@litertjs/core';
import type { NetworkName, Networks } from './networks.js';

export type LiteRt = typeof import('@litertjs/core');

/** `start` is called once, and `read` once for each network, when it is first run. */
export function liteRtNetworks(
  start: () => Promise<LiteRt>,
  read: (name: NetworkName) => Promise<Uint8Array>,
): Networks {
  let started: Promise<LiteRt> | undefined;
  const models = new Map<NetworkName, Promise<CompiledModel>>();
  return {
    async run(name, input) {
      started ??= start();
      const liteRt = await started;
      const compiling =
        models.get(name) ?? read(name).then((bytes) => liteRt.loadAndCompile(bytes, { accelerator: 'wasm' }));
      models.set(name, compiling);
      const side = Math.sqrt(input.length / 3);
      const tensor = new liteRt.Tensor(new Float32Array(input), [1, side, side, 3]);
      const outputs = await (await compiling).run([tensor]);
      const values = outputs.map((output) => Float32Array.from(output.toTypedArray()));
      for (const each of [tensor, ...outputs]) each.delete();
      return values;
    },
  };
}

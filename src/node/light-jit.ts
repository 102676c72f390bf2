import { setFlagsFromString } from 'node:v8';

/**
 * Rigging and packaging run a thousand functions for a moment each, and V8 spends a tenth of the CPU's time on inlining
 * that never pays. The results are the same. It holds for the whole process, so only a process of our own may call this.
 */
export function compileLightly(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
}

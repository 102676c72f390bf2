/** A byte offset into a kernel's memory. */
export type Pointer = number;

const PAGE_BYTES = 65536;
const SIMD_BYTES = 16;

const compiled = new Map<string, WebAssembly.Module>();

interface TypedArrayClass<View> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
}

function compile(base64: string): WebAssembly.Module {
  let module = compiled.get(base64);
  if (!module) {
    module = new WebAssembly.Module(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
    compiled.set(base64, module);
  }
  return module;
}

/**
 * One instance of a WebAssembly module from `generated/`, with a memory of its own. Nothing is freed piecemeal: drop
 * the instance and the garbage collector takes all of it. `Exports` states the functions of the AssemblyScript file.
 */
export class Kernel<Exports> {
  readonly call: Exports;
  private readonly memory: WebAssembly.Memory;
  private top: Pointer;

  constructor(base64: string) {
    const { exports } = new WebAssembly.Instance(compile(base64));
    this.call = exports as Exports;
    this.memory = exports.memory as WebAssembly.Memory;
    // Past the module's own static data, and never 0, so that 0 can mean "absent".
    this.top = Math.max(SIMD_BYTES, this.memory.buffer.byteLength);
  }

  /** Reserves zeroed memory, aligned for SIMD and padded so that a 16-byte access may overrun its end. */
  allocate(bytes: number): Pointer {
    const pointer = this.top;
    this.top += Math.ceil(bytes / SIMD_BYTES) * SIMD_BYTES + SIMD_BYTES;
    const missing = this.top - this.memory.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE_BYTES));
    return pointer;
  }

  /** Copies an array into newly reserved memory. */
  put(array: ArrayBufferView): Pointer {
    const pointer = this.allocate(array.byteLength);
    this.write(pointer, array);
    return pointer;
  }

  write(pointer: Pointer, array: ArrayBufferView): void {
    this.view(Uint8Array, pointer, array.byteLength).set(
      new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
    );
  }

  /** A live view of the memory. The next `allocate` or `put` may empty it: `slice()` what must last. */
  view<View>(type: TypedArrayClass<View>, pointer: Pointer, length: number): View {
    return new type(this.memory.buffer, pointer, length);
  }
}

// Python's pickles, protocols 0 to 5 (the opcodes are documented in its pickletools), read as plain data. Where Python
// would call something, this only notes the name and the arguments, so no file can make anything run.

import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { damagedPickle, latin1, PickleInput, unescaped, unquoted } from './pickle-input.js';

/** A class or function that the pickle names, such as `numpy.dtype`. */
export class Named {
  constructor(readonly name: string) {}
}

/** What Python would have made by calling `name`, and the `state` that it would then have given that. */
export class Instance {
  state: Pickled = null;

  constructor(
    readonly name: string,
    readonly args: Pickled[],
  ) {}
}

/** Python 2's strings are bytes. Lists, tuples and sets are arrays. */
export type Pickled = null | boolean | number | string | Uint8Array | Named | Instance | Pickled[] | Dictionary;
export type Dictionary = Map<Pickled, Pickled>;

/** What arrays and their containers are pickled with. */
const DATA_NAMES = [
  /^numpy\.(ndarray|matrix|dtype|_?core\.multiarray\.(_reconstruct|scalar)|_?core\.numeric\._frombuffer)$/,
  /^numpy\.matrixlib\.defmatrix\.matrix$/,
  /^scipy\.sparse(\.\w+)?\.\w+_(matrix|array)$/,
  /^chumpy\.[\w.]+$/,
  /^(__builtin__|builtins)\.(object|set|frozenset|bytes|bytearray|slice)$/,
  /^(copy_?reg\._reconstructor|_codecs\.encode|collections\.OrderedDict)$/,
];
/** Of a name, a key, or a number in text. */
const LONGEST_WORD = 256;

/** A short string of either Python, or undefined for anything else. */
export function wordOf(value: Pickled | undefined): string | undefined {
  if (typeof value !== 'string' && !(value instanceof Uint8Array)) return undefined;
  if (value.length > LONGEST_WORD) return undefined;
  return typeof value === 'string' ? value : latin1(value);
}

function required<Value>(value: Value | undefined): Value {
  if (value === undefined) throw damagedPickle();
  return value;
}

function named(module: Pickled, member: Pickled): Named {
  const name = `${required(wordOf(module))}.${required(wordOf(member))}`;
  if (DATA_NAMES.some((pattern) => pattern.test(name))) return new Named(name);
  throw new InputError(
    `the pickle asks to call ${JSON.stringify(name)}, which no SMPL model needs; nothing in it was run. ` +
      'Give the file as it was downloaded, or save its arrays with numpy.savez',
  );
}

function instanceOf(callee: Pickled, args: Pickled): Pickled {
  if (!(callee instanceof Named) || !Array.isArray(args)) throw damagedPickle();
  if (callee.name === 'collections.OrderedDict') return orderedDictionary(args);
  // Below protocol 2, this stands in for the class that is its first argument.
  const [kind] = args;
  return callee.name.endsWith('._reconstructor') && kind instanceof Named
    ? new Instance(kind.name, [])
    : new Instance(callee.name, args);
}

/** Python 2 gives the items as pairs, and Python 3 sets them afterwards. The pairs are used up, and so copied once. */
function orderedDictionary([pairs]: Pickled[]): Dictionary {
  const items = Array.isArray(pairs) ? pairs.splice(0) : [];
  return new Map(
    items.flatMap((pair) => (Array.isArray(pair) ? [[wordOf(pair[0]) ?? pair[0], pair[1]] as const] : [])),
  );
}

class Machine {
  private readonly stack: Pickled[] = [];
  private readonly marks: number[] = [];
  private readonly memo = new Map<number, Pickled>();

  constructor(readonly input: PickleInput) {}

  push(value: Pickled): void {
    this.stack.push(value);
  }

  pop(): Pickled {
    return required(this.stack.pop());
  }

  top(): Pickled {
    return required(this.stack.at(-1));
  }

  /** The last `count` values, in the order in which they were pushed. */
  popSome(count: number): Pickled[] {
    if (count > this.stack.length) throw damagedPickle();
    return this.stack.splice(this.stack.length - count);
  }

  mark(): void {
    this.marks.push(this.stack.length);
  }

  popMarked(): Pickled[] {
    return this.stack.splice(required(this.marks.pop()));
  }

  word(): string {
    return required(wordOf(this.input.line()));
  }

  /** Python 2 ends a long integer with an L. */
  number(): number {
    return Number(this.word().replace(/L$/, ''));
  }

  text(width: number): string {
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(this.input.counted(width));
  }

  remember(key = this.memo.size): void {
    this.memo.set(key, this.top());
  }

  recall(key: number): Pickled {
    return required(this.memo.get(key));
  }

  append(items: Pickled[]): void {
    const list = this.top();
    if (!Array.isArray(list)) throw damagedPickle();
    for (const item of items) list.push(item);
  }

  setItems(items: Pickled[], dictionary = this.top()): Dictionary {
    if (!(dictionary instanceof Map) || items.length % 2) throw damagedPickle();
    for (let at = 0; at < items.length; at += 2) dictionary.set(wordOf(items[at]) ?? items[at], items[at + 1]);
    return dictionary;
  }

  build(): void {
    const [state, target] = [this.pop(), this.top()];
    if (target instanceof Instance) target.state = state;
  }

  call(): Pickled {
    const [callee, args] = this.popSome(2);
    return instanceOf(callee, args);
  }
}

/** The opcodes that push a value. */
const VALUES: Record<string, (machine: Machine) => Pickled> = {
  N: () => null,
  '\x88': () => true,
  '\x89': () => false,
  I: (machine) => machine.number(),
  L: (machine) => machine.number(),
  F: (machine) => machine.number(),
  J: ({ input }) => input.signed(4),
  K: ({ input }) => input.unsigned(1),
  M: ({ input }) => input.unsigned(2),
  '\x8a': ({ input }) => input.signed(input.unsigned(1)),
  G: ({ input }) => input.double(),
  S: ({ input }) => unquoted(input.line()),
  U: ({ input }) => input.counted(1),
  T: ({ input }) => input.counted(4),
  C: ({ input }) => input.counted(1),
  B: ({ input }) => input.counted(4),
  '\x8e': ({ input }) => input.counted(8),
  '\x96': ({ input }) => input.counted(8),
  V: ({ input }) => unescaped(input.line()),
  '\x8c': (machine) => machine.text(1),
  X: (machine) => machine.text(4),
  '\x8d': (machine) => machine.text(8),
  ']': () => [],
  ')': () => [],
  '\x8f': () => [],
  l: (machine) => machine.popMarked(),
  t: (machine) => machine.popMarked(),
  '\x91': (machine) => machine.popMarked(),
  '\x85': (machine) => machine.popSome(1),
  '\x86': (machine) => machine.popSome(2),
  '\x87': (machine) => machine.popSome(3),
  '}': () => new Map(),
  d: (machine) => machine.setItems(machine.popMarked(), new Map()),
  '2': (machine) => machine.top(),
  g: (machine) => machine.recall(machine.number()),
  h: (machine) => machine.recall(machine.input.unsigned(1)),
  j: (machine) => machine.recall(machine.input.unsigned(4)),
  c: (machine) => named(machine.word(), machine.word()),
  '\x93': (machine) => {
    const [module, member] = machine.popSome(2);
    return named(module, member);
  },
  R: (machine) => machine.call(),
  '\x81': (machine) => machine.call(),
  i: (machine) => instanceOf(named(machine.word(), machine.word()), machine.popMarked()),
  o: (machine) => {
    const [callee, ...args] = machine.popMarked();
    return instanceOf(callee, args);
  },
};

/** The opcodes that push none. The last three state the protocol, a frame's length, and that a buffer is read-only. */
const STEPS: Record<string, (machine: Machine) => unknown> = {
  '(': (machine) => machine.mark(),
  '0': (machine) => machine.pop(),
  '1': (machine) => machine.popMarked(),
  a: (machine) => machine.append(machine.popSome(1)),
  e: (machine) => machine.append(machine.popMarked()),
  '\x90': (machine) => machine.append(machine.popMarked()),
  s: (machine) => machine.setItems(machine.popSome(2)),
  u: (machine) => machine.setItems(machine.popMarked()),
  b: (machine) => machine.build(),
  p: (machine) => machine.remember(machine.number()),
  q: (machine) => machine.remember(machine.input.unsigned(1)),
  r: (machine) => machine.remember(machine.input.unsigned(4)),
  '\x94': (machine) => machine.remember(),
  '\x80': ({ input }) => input.take(1),
  '\x95': ({ input }) => input.take(8),
  '\x98': () => undefined,
};
const STOP = '.';

export function readPickle(bytes: Uint8Array): Pickled {
  const machine = new Machine(new PickleInput(bytes));
  for (let count = 1; ; count++) {
    checkLimit('pickleParts', count, 'the pickle');
    const opcode = String.fromCharCode(machine.input.unsigned(1));
    if (opcode === STOP) return machine.pop();
    if (opcode in VALUES) machine.push(VALUES[opcode](machine));
    else required(STEPS[opcode])(machine);
  }
}

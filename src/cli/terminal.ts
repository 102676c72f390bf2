// What the command line prints: results on stdout, and progress, warnings and faults on stderr.
import { isInputError, messageOf } from '../model/errors.js';
import { INTERRUPTED, STOP_SIGNALS } from '../node/signals.js';
import { DOINGS, type ProgressEvent } from '../pipeline/progress.js';

export const EXIT = { done: 0, ourFault: 1, badInput: 2, gateFailed: 3, cancelled: INTERRUPTED } as const;

const CLEAR_LINE = '\r\x1b[K';

/** Whether a stage's line is on the terminal, waiting to be replaced. */
let lineOpen = false;

/** Names from files reach the terminal, which would act on their control characters. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

export function printLine(text: string): void {
  process.stderr.write(`${lineOpen ? CLEAR_LINE : ''}${printable(text)}\n`);
  lineOpen = false;
}

/** A line for each stage, which gains its time when the stage ends. A log gets the finished lines alone. */
export function showProgress({ stage, seconds }: ProgressEvent): void {
  const name = `  ${stage.padEnd(10)}`;
  if (seconds !== undefined) printLine(`${name}${seconds.toFixed(2).padStart(6)} s`);
  else if (process.stderr.isTTY) {
    process.stderr.write(`${name}${DOINGS[stage]}…`);
    lineOpen = true;
  }
}

/** A line that the next one replaces on a terminal, unless it is the last. */
export function showStatus(text: string, isLast: boolean): void {
  if (isLast || !process.stderr.isTTY) printLine(text);
  else {
    process.stderr.write(`${CLEAR_LINE}${text}`);
    lineOpen = true;
  }
}

export function showResult<Result extends { warnings: string[] }>(
  result: Result,
  json: boolean,
  describe: (result: Result) => string,
): void {
  for (const warning of result.warnings) printLine(`warning: ${warning}`);
  console.log(json ? JSON.stringify(result, undefined, 2) : printable(describe(result)));
}

/** What `--strict` does with an audit's faults. The result has been written and shown by now. */
export function failGate(faults: number): void {
  printLine(`error: the audit found ${faults === 1 ? 'a fault' : `${faults} faults`}, which --strict does not allow`);
  process.exitCode = EXIT.gateFailed;
}

class Cancelled extends Error {}

/** Ctrl-C aborts this signal, so that a server's job can be taken back first. A second one ends the program at once. */
export function cancelSignal(message = 'cancelled; nothing was written'): AbortSignal {
  const controller = new AbortController();
  for (const name of STOP_SIGNALS) process.once(name, () => controller.abort(new Cancelled(message)));
  return controller.signal;
}

export function exitCodeOf(error: unknown): number {
  if (error instanceof Cancelled) return EXIT.cancelled;
  return isInputError(error) ? EXIT.badInput : EXIT.ourFault;
}

export function showFailure(error: unknown, json: boolean): void {
  if (isInputError(error) || error instanceof Cancelled) printLine(`error: ${error.message}`);
  else
    printLine(`Rigwright has a fault of its own; please report it.\n${error instanceof Error ? error.stack : error}`);
  if (json) console.log(JSON.stringify({ error: messageOf(error) }));
}

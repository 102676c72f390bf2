/** The caller's file or option is at fault. The message names the cause and, where there is one, the mend. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** Goes by name, because an error that comes back from a worker has lost its class. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === 'InputError';
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error, what caused it, and so on. */
export function causesOf(error: unknown): Error[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}

/** What to tell the user of an error that is no `InputError`. */
export function ownFault(error: unknown): string {
  return `Rigwright has a fault of its own; please report it (${messageOf(error)})`;
}

/** Does some work on a file, and puts the file's name before the message of any `InputError`. */
export async function namingFile<Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw isInputError(error) ? new InputError(`${name}: ${error.message}`, { cause: error }) : error;
  }
}

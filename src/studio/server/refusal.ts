import { InputError } from '../../model/errors.js';

/** A request that is refused with another status than bad input's 400. */
export class Refusal extends InputError {
  constructor(
    readonly status: 403 | 404 | 409 | 412 | 413,
    message: string,
  ) {
    super(message);
  }
}

export function notFound(what: string): Refusal {
  return new Refusal(404, `there is no such ${what}`);
}

// A builder's process: it takes one order after another, until its parent ends it.
import { isInputError, ownFault } from '../../model/errors.js';
import { attachToParent } from '../child.js';
import { compileLightly } from '../light-jit.js';
import { isDiskFull } from '../write.js';
import { buildOrder } from './build.js';
import type { BuilderOrder, BuilderReport } from './builders.js';
import type { Failure } from './order.js';

compileLightly();
const send = attachToParent<BuilderReport>();

function failureOf(error: unknown): Failure {
  if (isInputError(error))
    return { state: 'failed', cause: isDiskFull(error) ? 'disk' : 'input', error: error.message };
  return { state: 'failed', cause: 'fault', error: ownFault(error), stack: (error as Error | undefined)?.stack };
}

process.on('message', async ({ order, threads }: BuilderOrder) => {
  const result = await buildOrder(order, {
    threads,
    onProgress: ({ stage, seconds }) => seconds === undefined && void send({ stage }),
  }).catch(failureOf);
  await send({ result });
});

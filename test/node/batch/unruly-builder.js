// Takes a builder's place, and does what its input says: "hang", "die", "fill MEGABYTES", or "rest" or "write"
// for some milliseconds.
import { writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { attachToParent } from '../../../dist/node/child.js';

const send = attachToParent();
const held = [];

process.on('message', async ({ order, threads }) => {
  const [deed, amount] = order.input.split(' ');
  const began = Date.now();
  await send({ stage: deed === 'write' ? 'write' : 'weights' });
  if (order.output) writeFileSync(order.output, `${process.pid}`);
  if (deed === 'die') process.kill(process.pid, 'SIGKILL');
  if (deed === 'fill') held.push(Buffer.alloc(amount * 2 ** 20, 1));
  if (deed === 'hang') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  await setTimeout(deed === 'fill' ? 2000 : Number(amount));
  await send({ result: { state: 'built', pid: process.pid, threads, began, ended: Date.now() } });
});

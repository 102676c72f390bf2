// A thread of a child process, whose main one may be deep in a stage. It tells the parent how much memory the process
// holds, and ends the process once the parent has gone, however that went.
import { writeSync } from 'node:fs';
import { PULSE_PIPE } from './child.js';

const PULSE_MILLISECONDS = 100;

setInterval(() => {
  try {
    writeSync(PULSE_PIPE, `${process.memoryUsage.rss()}\n`);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') process.kill(process.pid, 'SIGKILL');
  }
}, PULSE_MILLISECONDS);

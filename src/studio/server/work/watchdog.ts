// Ends a job's process when its server has gone, however that went. It has a thread of its own, because the main one
// may be deep in a stage. Nothing is ever written to the input, so the read ends only when the server's side closes.
import { readSync } from 'node:fs';

try {
  readSync(0, new Uint8Array(1));
} finally {
  process.kill(process.pid, 'SIGKILL');
}

// Preloaded into a command, this makes something go wrong as the file named in DISK_FAULT is written or put in place:
// "full:NAME" fills the disk half-way through it, "hang:NAME" never writes it, and "interrupt:NAME" presses Ctrl-C.
import files from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';

const [fault, name] = process.env.DISK_FAULT.split(':');
const { writeFile, rename } = files;

files.writeFile = async (path, bytes, ...rest) => {
  if (fault === 'interrupt' || !`${path}`.replaceAll('\\', '/').endsWith(name)) return writeFile(path, bytes, ...rest);
  if (fault === 'hang') return new Promise(() => {});
  await writeFile(path, bytes.subarray(0, bytes.length >> 1));
  throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
};
files.rename = (from, to) => {
  if (fault === 'interrupt' && `${to}`.endsWith(name)) process.kill(process.pid, 'SIGINT');
  return rename(from, to);
};
syncBuiltinESMExports();

// Preloaded into a command, this makes something go wrong as the file named in DISK_FAULT is written or put in place:
// "full:NAME" fills the disk half-way through it, "hang:NAME" never writes it, "interrupt:NAME" presses Ctrl-C,
// and "busy:NAME" holds it open for two tries, as a virus scanner on Windows would.
import files from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';

const [fault, name] = process.env.DISK_FAULT.split(':');
const { writeFile, rename } = files;

files.writeFile = async (path, bytes, ...rest) => {
  if (['interrupt', 'busy'].includes(fault) || !`${path}`.replaceAll('\\', '/').endsWith(name))
    return writeFile(path, bytes, ...rest);
  if (fault === 'hang') return new Promise(() => {});
  await writeFile(path, bytes.subarray(0, bytes.length >> 1));
  throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
};
let refusals = 2;
files.rename = async (from, to) => {
  if (fault === 'busy' && `${to}`.endsWith(name) && refusals-- > 0)
    throw Object.assign(new Error('EPERM: operation not permitted, rename'), { code: 'EPERM' });
  if (fault === 'interrupt' && `${to}`.endsWith(name)) process.kill(process.pid, 'SIGINT');
  return rename(from, to);
};
syncBuiltinESMExports();

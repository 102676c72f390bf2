// The compiler leaves the output of a deleted file behind, which would then be packed.
import { rmSync } from 'node:fs';

rmSync('dist', { recursive: true, force: true });

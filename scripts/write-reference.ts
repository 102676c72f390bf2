// Rewrites the command reference. A test fails while it differs from the commands.
import { writeFileSync } from 'node:fs';
import { commandReference } from './reference.js';

writeFileSync('docs/commands.md', commandReference());

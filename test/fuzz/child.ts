// Runs the cases that main.ts sends, in a process that may be killed.
import { runCase, type Sample } from './cases.js';

process.on('message', async (sample: Sample) => {
  const verdict = await runCase(sample);
  // Memory that is asked for and never touched is not resident.
  const bytes = Math.max(1024 * process.resourceUsage().maxRSS, process.memoryUsage().arrayBuffers);
  process.send?.({ verdict, bytes });
});
process.send?.('ready');

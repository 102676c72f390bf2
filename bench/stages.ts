import { triangleCount } from '../src/model/mesh.js';
import { adultOf, saved } from './bodies.js';
import { runRigwright, scratch } from './processes.js';
import { printTable } from './report.js';

/** The time of each stage of `make`, as the command line reports it. */
export async function benchStages(): Promise<void> {
  const asset = adultOf(60_000);
  const input = await saved('adult.glb', asset);
  const { seconds, stderr, megabytes } = runRigwright('make', input, '-o', scratch('package'), '--progress');
  const stages = Array.from(stderr.matchAll(/^ {2}(\w+) +([\d.]+) s$/gm), ([, stage, time]) => ({
    stage,
    seconds: Number(time),
  }));
  const title = `make, ${triangleCount(asset.mesh)} triangles, ${Math.round(megabytes)} MB at most`;
  printTable(title, [...stages, { stage: 'whole process', seconds }]);
}

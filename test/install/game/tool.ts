// A build script's use of the entry for Node.
import { type Batch, batch, make } from 'rigwright/node';

export async function build(): Promise<Batch> {
  const { manifest } = await make('hero.glb', 'hero', { target: 'godot' });
  return batch('library', manifest.bodyPlan);
}

import { Camera } from 'lucide-preact';
import type { JSX } from 'preact';
import { attempt } from '../state/notices.js';
import { saveFile } from '../state/save-file.js';
import { Button } from '../ui/controls.js';
import type { Clock } from './clock.js';
import { FilmCamera, type Shooting } from './film-camera.js';
import type { Viewport } from './viewport.js';

async function pngOf(viewport: Viewport, shooting: Shooting, time: number): Promise<Blob> {
  const camera = new FilmCamera(viewport, shooting);
  try {
    await camera.take(time);
    const png = await new Promise<Blob | null>((resolve) => camera.canvas.toBlob(resolve));
    if (!png) throw new Error('This browser could not make a picture of the view.');
    return png;
  } finally {
    camera.dispose();
  }
}

interface Props {
  viewport: Viewport;
  clock: Clock;
  /** Of the file, without an extension. */
  name: string;
  /** Called when the button is pressed. */
  plan(): Shooting;
}

/** A button that downloads the playhead's moment, as a video would show it. */
export function SavePicture({ viewport, clock, name, plan }: Props): JSX.Element {
  const save = async (): Promise<void> => saveFile(await pngOf(viewport, plan(), clock.time.value), `${name}.png`);
  return <Button kind="icon" icon={Camera} label="Save a picture" onClick={() => attempt(save)} />;
}

// A viewport filmed frame by frame, so that the result does not depend on the display's rate.
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
} from 'mediabunny';
import { FilmCamera, type Shooting } from './film-camera.js';
import type { Viewport } from './viewport.js';

export interface Filming extends Shooting {
  fps: number;
  seconds: number;
}

/** An MP4, or nothing if it was cancelled. */
export async function film(
  viewport: Viewport,
  filming: Filming,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Blob | undefined> {
  const { width, height, fps, seconds } = filming;
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'av1'], { width, height });
  if (!codec)
    throw new Error(`This browser cannot encode video of ${width} × ${height} pixels. Try a smaller size, or Chrome.`);
  const target = new BufferTarget();
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: 'in-memory' }), target });
  const camera = new FilmCamera(viewport, filming);
  try {
    const source = new CanvasSource(camera.canvas, { codec, bitrate: QUALITY_HIGH });
    output.addVideoTrack(source, { frameRate: fps });
    await output.start();
    const count = Math.max(1, Math.round(seconds * fps));
    for (let frame = 0; frame < count && !signal.aborted; frame++) {
      await camera.take(frame / fps);
      await source.add(frame / fps, 1 / fps);
      onProgress((frame + 1) / count);
      // Lets the page answer.
      await new Promise((resolve) => setTimeout(resolve));
    }
    if (signal.aborted) return undefined;
    await output.finalize();
    return new Blob([target.buffer ?? ''], { type: 'video/mp4' });
  } finally {
    if (output.state === 'started') await output.cancel();
    camera.dispose();
  }
}

// A viewport filmed frame by frame, so that the result does not depend on the display's rate.
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
} from 'mediabunny';
import type { PerspectiveCamera } from 'three';
import type { Viewport } from './viewport.js';

export interface Filming {
  width: number;
  height: number;
  fps: number;
  seconds: number;
  /** Poses the scene for a time, and gives the camera to film it by. */
  show(time: number): PerspectiveCamera | Promise<PerspectiveCamera>;
}

/** An MP4, or nothing if it was cancelled. */
export async function film(
  viewport: Viewport,
  { width, height, fps, seconds, show }: Filming,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Blob | undefined> {
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'av1'], { width, height });
  if (!codec)
    throw new Error(`This browser cannot encode video of ${width} × ${height} pixels. Try a smaller size, or Chrome.`);
  const target = new BufferTarget();
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: 'in-memory' }), target });
  const source = new CanvasSource(viewport.canvas, { codec, bitrate: QUALITY_HIGH });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  viewport.isLent = true;
  try {
    const count = Math.max(1, Math.round(seconds * fps));
    for (let frame = 0; frame < count && !signal.aborted; frame++) {
      viewport.shoot(await show(frame / fps), width, height);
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
    viewport.isLent = false;
    viewport.invalidate();
  }
}

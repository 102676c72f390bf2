import { readFileSync } from 'node:fs';
import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';

/** The brightness of every pixel of every frame, from 0 to 255. */
export async function decodeVideo(file: string) {
  const { EncodedVideoChunk, VideoDecoder } = await import('@napi-rs/webcodecs');
  const input = new Input({ source: new BufferSource(readFileSync(file)), formats: ALL_FORMATS });
  const track = await input.getPrimaryVideoTrack();
  const { codedWidth, codedHeight } = track;
  const frames: Promise<number[]>[] = [];
  const decoder = new VideoDecoder({
    output: (frame) => {
      const planes = new Uint8Array(frame.allocationSize());
      const lumaOf = () =>
        Array.from(planes.subarray(0, codedWidth * codedHeight), (luma) => ((luma - 16) * 255) / 219);
      frames.push(
        frame
          .copyTo(planes)
          .then(lumaOf)
          .finally(() => frame.close()),
      );
    },
    error: (error) => frames.push(Promise.reject(error)),
  });
  decoder.configure(await track.getDecoderConfig());
  for await (const { type, microsecondTimestamp: timestamp, data } of new EncodedPacketSink(track).packets())
    decoder.decode(new EncodedVideoChunk({ type, timestamp, data }));
  await decoder.flush();
  decoder.close();
  return Promise.all(frames);
}

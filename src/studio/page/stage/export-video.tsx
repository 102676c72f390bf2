import { Clapperboard } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { attempt } from '../state/notices.js';
import { saveFile } from '../state/save-file.js';
import { Button, Progress } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { type Filming, film } from './video.js';
import type { Viewport } from './viewport.js';

/** The size and rate of a clip's video. */
export const USUAL_VIDEO = { width: 1280, height: 720, fps: 30 };

interface Props {
  viewport: Viewport;
  /** Of the file, without an extension. */
  name: string;
  /** Called when the button is pressed. */
  plan(): Filming;
  /** Called when it has ended, to show the playhead's moment again. */
  onEnd?(): void;
  isPrimary?: boolean;
}

/** A button that films a viewport and downloads the video. */
export function ExportVideo({ viewport, name, plan, onEnd, isPrimary }: Props): JSX.Element {
  const [run, setRun] = useState<{ share: number; stop: AbortController }>();
  const start = async (): Promise<void> => {
    const stop = new AbortController();
    setRun({ share: 0, stop });
    const video = await attempt(() => film(viewport, plan(), stop.signal, (share) => setRun({ share, stop })));
    setRun(undefined);
    onEnd?.();
    if (video) saveFile(video, `${name}.mp4`);
  };
  return (
    <>
      <Button icon={Clapperboard} label="Export video" kind={isPrimary ? 'primary' : undefined} onClick={start} />
      {run && (
        <Dialog
          title="Exporting video"
          onClose={() => run.stop.abort()}
          actions={<Button label="Cancel" onClick={() => run.stop.abort()} />}
        >
          <Progress label="Frames drawn" share={run.share} />
        </Dialog>
      )}
    </>
  );
}

import type { Context } from 'hono';
import { streamSSE } from 'hono/streaming';
import type { Studio } from './studio.js';

/** How often a running job's share and time left are sent. */
const TICK_MILLISECONDS = 500;

/** Sends the state at once and on every change. A page that reads slowly gets only the latest. */
export function sendEvents(context: Context, studio: Studio): Response {
  return streamSSE(context, async (stream) => {
    let wake = (): void => {};
    const onChange = (): void => wake();
    const ticker = setInterval(() => studio.isBusy && wake(), TICK_MILLISECONDS);
    studio.events.on('change', onChange);
    stream.onAbort(onChange);
    for (let sent = ''; !stream.aborted; ) {
      const changed = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const data = JSON.stringify(studio.state());
      if (data !== sent) await stream.writeSSE({ data });
      sent = data;
      await changed;
    }
    clearInterval(ticker);
    studio.events.off('change', onChange);
  });
}

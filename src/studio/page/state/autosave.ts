// Stores a clip or a scene soon after every change, and keeps trying while the server is away.
import { signal } from '@preact/signals';
import { messageOf } from '../../../model/errors.js';
import { notify } from './notices.js';
import { isConnected, request } from './server.js';

const PAUSE_MILLISECONDS = 400;

const unsaved = new Set<{ flush(): Promise<unknown> }>();
addEventListener('beforeunload', (event) => {
  if (unsaved.size > 0) event.preventDefault();
});
isConnected.subscribe((isBack) => {
  if (isBack) for (const saver of unsaved) saver.flush().catch(() => {});
});

export class Autosave<Content> {
  /** Undefined until it has first been stored. */
  readonly id = signal<string | undefined>(undefined);
  readonly status = signal<'saved' | 'saving' | 'failed'>('saved');
  private latest?: Content;
  private timer?: ReturnType<typeof setTimeout>;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: 'clips' | 'scenes',
    id?: string,
  ) {
    this.id.value = id;
  }

  save(content: Content): void {
    this.latest = content;
    this.status.value = 'saving';
    unsaved.add(this);
    clearTimeout(this.timer);
    const complain = (error: unknown): void => notify(`Not saved yet. ${messageOf(error)}`, 'error');
    this.timer = setTimeout(() => this.flush().catch(complain), PAUSE_MILLISECONDS);
  }

  /** Resolves to its id when all is stored. */
  flush(): Promise<string | undefined> {
    clearTimeout(this.timer);
    const written = this.writing.then(() => this.write());
    this.writing = written.catch(() => {
      this.status.value = 'failed';
    });
    return written;
  }

  private async write(): Promise<string | undefined> {
    const { latest, folder, id } = this;
    if (latest === undefined) return id.value;
    if (id.value) await request('PUT', `/${folder}/${id.value}`, latest);
    else id.value = (await request<{ id: string }>('POST', `/${folder}`, latest)).id;
    if (latest === this.latest) {
      this.latest = undefined;
      this.status.value = 'saved';
      unsaved.delete(this);
    }
    return id.value;
  }
}

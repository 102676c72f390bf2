// Stores a clip or a scene soon after every change, and keeps trying while the server is away.
import { effect, signal } from '@preact/signals';
import { messageOf } from '../../../model/errors.js';
import { CHANGED_ELSEWHERE } from '../../api.js';
import type { History } from './history.js';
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
  private readonly opened = Date.now();
  private latest?: Content;
  private timer?: ReturnType<typeof setTimeout>;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: 'clips' | 'scenes',
    history: History<Content>,
    id?: string,
  ) {
    this.id.value = id;
    effect(() => {
      const { value, canUndo, canRedo } = history;
      if (canUndo || canRedo) this.save(value);
    });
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

  /** False if that would lose what another editor has stored. */
  private async replace(id: string, content: Content): Promise<boolean> {
    try {
      await request('PUT', `/${this.folder}/${id}?opened=${this.opened}`, content);
      return true;
    } catch (error) {
      if ((error as Error).cause !== CHANGED_ELSEWHERE) throw error;
      notify(`${messageOf(error)}, so yours is saved as a copy.`);
      return false;
    }
  }

  private async write(): Promise<string | undefined> {
    const { latest, folder, id } = this;
    if (latest === undefined) return id.value;
    if (!id.value || !(await this.replace(id.value, latest)))
      id.value = (await request<{ id: string }>('POST', `/${folder}?opened=${this.opened}`, latest)).id;
    if (latest === this.latest) {
      this.latest = undefined;
      this.status.value = 'saved';
      unsaved.delete(this);
    }
    return id.value;
  }
}

// Keyed clips and scenes: a file for each, which the page reads and writes whole.
import { stat } from 'node:fs/promises';
import { readStored, type Stored, writeStored } from '../../node/stored.js';
import { CHANGED_ELSEWHERE, type DocumentEntry } from '../api.js';
import { ID } from './project.js';
import { notFound, Refusal } from './refusal.js';
import { idsIn, newId, type Workspace } from './workspace.js';

interface Named {
  name?: string;
}

export class Documents {
  private listed = new Map<string, DocumentEntry>();
  /** Who last wrote each, and when. */
  private readonly writes = new Map<string, { editor?: number; time: number }>();

  constructor(
    private readonly workspace: Workspace,
    private readonly kind: 'clip' | 'scene',
    private readonly check: (json: unknown) => Named,
  ) {}

  private path(id: string): string {
    if (!ID.safeParse(id).success) throw notFound(this.kind);
    return this.workspace.path(`${this.kind}s`, `${id}.${this.kind}.json`);
  }

  private read(id: string): Promise<Stored<Named> | undefined> {
    return readStored(this.path(id), this.check);
  }

  /** Looks at the folder again, where a user may have put a file. Only those that have changed are read. */
  async scan(): Promise<void> {
    const found = new Map<string, DocumentEntry>();
    for (const id of await idsIn(this.workspace.path(`${this.kind}s`), `.${this.kind}.json`)) {
      const file = ID.safeParse(id).success ? await stat(this.path(id)).catch(() => undefined) : undefined;
      if (!file) continue;
      const [modified, known] = [file.mtime.toISOString(), this.listed.get(id)];
      const stored = known?.modified === modified ? undefined : await this.read(id);
      if (stored) found.set(id, { id, name: stored.data?.name ?? id, modified, problem: stored.problem });
      else if (known) found.set(id, known);
    }
    this.listed = found;
  }

  /** The last changed first. */
  entries(): DocumentEntry[] {
    return [...this.listed.values()].sort((one, other) => other.modified.localeCompare(one.modified));
  }

  async get(id: string): Promise<Named> {
    const stored = await this.read(id);
    if (!stored) throw notFound(this.kind);
    if (stored.problem !== undefined) throw new Refusal(409, stored.problem);
    return stored.data;
  }

  async add(json: unknown, editor?: number): Promise<string> {
    const id = newId();
    await this.put(id, json, editor);
    return id;
  }

  /** An editor is known by the time at which it opened the file, and may not write over what another has written since. */
  async put(id: string, json: unknown, editor?: number): Promise<void> {
    const [document, stored, last] = [this.check(json), await this.read(id), this.writes.get(id)];
    if (editor && last && last.editor !== editor && last.time > editor)
      throw new Refusal(CHANGED_ELSEWHERE, `this ${this.kind} has been changed somewhere else`);
    if (stored?.problem) throw new Refusal(409, `${stored.problem}. It was not written over`);
    await writeStored(this.path(id), document);
    this.writes.set(id, { editor, time: Date.now() });
    this.listed.delete(id);
    await this.scan();
  }

  async remove(id: string): Promise<void> {
    if (!(await this.read(id))) throw notFound(this.kind);
    await this.workspace.discard(this.path(id));
    await this.scan();
  }
}

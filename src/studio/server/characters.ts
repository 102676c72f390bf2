// The characters of a workspace, and the files that jobs make for them.

import { mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { SHAPE_MORPHS } from '../../model/smpl.js';
import { rename } from '../../node/rename.js';
import { isMissing, namesIn, readStored, removeScrap, writeStored } from '../../node/stored.js';
import { writeFileWhole } from '../../node/write.js';
import { type CharacterDetail, type CharacterEntry, type Download, DYNAMICS_FILE } from '../api.js';
import { descriptionOf, movedMarkers, movedStrokes, restoredEdits } from './edits.js';
import {
  checkProject,
  DOWNLOADS,
  downloadExtension,
  hasDownload,
  isAudited,
  isCurrent,
  latestModel,
  MODEL_FILES,
  type ModelFacts,
  type Project,
} from './project.js';
import { notFound, Refusal } from './refusal.js';
import type { Upload } from './uploads.js';
import { idsIn, type Workspace } from './workspace.js';

const PROJECT_FILE = 'project.json';

function entryOf(id: string, project: Project): CharacterEntry {
  const { name, kind, created, revision, modelRevision, dynamics } = project;
  const model = latestModel(project);
  return {
    id,
    name,
    kind,
    created,
    revision,
    modelRevision,
    plan: model?.body.plan,
    clips: model?.clips ?? [],
    isCurrent: isCurrent(project),
    hasPackage: project.package !== undefined,
    isAudited: isAudited(project),
    downloads: DOWNLOADS.filter((download) => hasDownload(project, download)),
    dynamics,
  };
}

function damagedEntry(id: string, created: string, problem: string): CharacterEntry {
  const lacks = { revision: 0, modelRevision: 0, isCurrent: false, hasPackage: false, isAudited: false };
  return { id, name: id, kind: 'mesh', created, ...lacks, clips: [], downloads: [], problem };
}

export async function writeUploads(folder: string, files: readonly Upload[]): Promise<void> {
  for (const { path, bytes } of files) await writeFileWhole(join(folder, path), bytes);
}

export class Characters {
  private readonly projects = new Map<string, Project>();
  private readonly damaged = new Map<string, CharacterEntry>();

  constructor(private readonly workspace: Workspace) {}

  path(id: string, ...steps: string[]): string {
    return this.workspace.path('characters', id, ...steps);
  }

  downloadPath(id: string, download: Download): string {
    return this.path(id, 'downloads', download + downloadExtension(download));
  }

  async load(): Promise<void> {
    for (const id of await idsIn(this.workspace.path('characters'))) {
      const folder = await stat(this.path(id)).catch(() => undefined);
      if (!folder?.isDirectory()) continue;
      const stored = await readStored(this.path(id, PROJECT_FILE), checkProject);
      if (stored?.data) this.projects.set(id, await this.withoutLost(id, stored.data));
      else
        this.damaged.set(
          id,
          damagedEntry(id, folder.mtime.toISOString(), stored?.problem ?? `it has no ${PROJECT_FILE}`),
        );
    }
  }

  /** What was built may have been deleted to save space, and is then built again when it is wanted. */
  private async withoutLost(id: string, project: Project): Promise<Project> {
    const [own, draft, downloads] = await Promise.all(
      ['.', 'draft', 'downloads'].map((each) => namesIn(this.path(id, each))),
    );
    const kept = DOWNLOADS.filter((download) => downloads.includes(download + downloadExtension(download)));
    return {
      ...project,
      model: own.includes(MODEL_FILES.model) ? project.model : undefined,
      draft: draft.includes(MODEL_FILES.model) ? project.draft : undefined,
      dynamics: own.includes(DYNAMICS_FILE) ? project.dynamics : undefined,
      package: own.includes('package') ? project.package : undefined,
      downloads: Object.fromEntries(
        kept.flatMap((name) => (project.downloads[name] ? [[name, project.downloads[name]]] : [])),
      ),
    };
  }

  get ids(): string[] {
    return [...this.projects.keys()];
  }

  /** Undefined for one that cannot be opened. */
  find(id: string): Project | undefined {
    return this.projects.get(id);
  }

  get(id: string): Project {
    const [project, problem] = [this.find(id), this.damaged.get(id)?.problem];
    if (project) return project;
    throw problem ? new Refusal(409, problem) : notFound('character');
  }

  entries(): CharacterEntry[] {
    const all = [...Array.from(this.projects, ([id, project]) => entryOf(id, project)), ...this.damaged.values()];
    return all.sort((one, other) => other.created.localeCompare(one.created));
  }

  detail(id: string): CharacterDetail {
    const project = this.get(id);
    const model = latestModel(project);
    if (!model) throw new Refusal(409, 'it has no model yet');
    const { body, height, triangles, keptRig, joints, shapes, colliders, correctives, warnings, toModel } = model;
    const { edits } = project;
    return {
      ...entryOf(id, project),
      ...{ body, height, triangles, keptRig, joints, shapes, colliders, correctives, warnings },
      edits: {
        markers: movedMarkers(edits.markers ?? {}, toModel),
        body: edits.body,
        height: edits.height,
        hasStance: edits.axes !== undefined,
        strokes: movedStrokes(model.edits.strokes, toModel),
      },
      description: descriptionOf(edits),
      betas: project.kind === 'smpl' ? SHAPE_MORPHS.map((_, at) => edits.betas?.[at] ?? 0) : undefined,
      motions: project.motions.map(({ id: motion, name }) => ({
        id: motion,
        name,
        clips: model.motions.find((built) => built.id === motion)?.clips ?? [],
      })),
    };
  }

  /** A new character's folder, not yet in its place. */
  async stage(project: Project, files: readonly Upload[]): Promise<string> {
    const folder = await this.workspace.scratch();
    try {
      await writeUploads(join(folder, 'source'), files);
      await writeStored(join(folder, PROJECT_FILE), project);
    } catch (error) {
      await removeScrap(folder);
      throw error;
    }
    return folder;
  }

  async add(id: string, project: Project, staged: string): Promise<void> {
    await rename(staged, this.path(id));
    this.projects.set(id, project);
  }

  async update(id: string, changes: Partial<Project>): Promise<void> {
    const project = { ...this.get(id), ...changes };
    await writeStored(this.path(id, PROJECT_FILE), project);
    this.projects.set(id, project);
  }

  async remove(id: string): Promise<void> {
    if (!this.damaged.has(id)) this.get(id);
    await this.workspace.discard(this.path(id));
    this.projects.delete(id);
    this.damaged.delete(id);
  }

  /** Each file arrives by one rename, so there is always a model to send. `also` is stored in the same step. */
  async installModel(
    id: string,
    from: string,
    facts: ModelFacts,
    isDraft: boolean,
    also?: Partial<Project>,
  ): Promise<void> {
    const project = this.get(id);
    const folder = isDraft ? this.path(id, 'draft') : this.path(id);
    await mkdir(folder, { recursive: true });
    for (const name of await namesIn(from)) await rename(join(from, name), join(folder, name));
    const step = facts.sha256 === latestModel(project)?.sha256 ? 0 : 1;
    await this.update(id, {
      ...also,
      ...(isDraft ? { draft: facts } : { draft: undefined, model: facts }),
      revision: project.revision + step,
      modelRevision: project.modelRevision + step,
    });
    if (!isDraft) await removeScrap(this.path(id, 'draft'));
  }

  /** Goes back to the edits of its last whole model, or of its first look if it has had none. */
  async revert(id: string): Promise<void> {
    const { model, draft, edits, revision, modelRevision } = this.get(id);
    const kept = model ?? draft;
    if (!kept) return;
    const earlier = restoredEdits(kept.edits, edits);
    // The page keeps what it was told of a model, which includes the edits.
    const stepped = { edits: earlier, revision: revision + 1, modelRevision: modelRevision + 1 };
    if (!model || !draft) return this.update(id, stepped);
    await this.update(id, { ...stepped, draft: undefined });
    await removeScrap(this.path(id, 'draft'));
  }

  /** The old package is left in the folder that the new one came from, which is a job's scrap. */
  async installPackage(id: string, from: string, key: string): Promise<void> {
    await rename(this.path(id, 'package'), `${from}-old`).catch(
      (error: unknown) => isMissing(error) || Promise.reject(error),
    );
    await rename(from, this.path(id, 'package'));
    await this.update(id, { package: key, revision: this.get(id).revision + 1 });
  }

  async installDownload(id: string, download: Download, from: string, key: string): Promise<void> {
    await mkdir(this.path(id, 'downloads'), { recursive: true });
    await rename(from, this.downloadPath(id, download));
    await this.update(id, { downloads: { ...this.get(id).downloads, [download]: key } });
  }
}

import { Download as DownloadIcon } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CharacterEntry, Download } from '../api.js';
import { Job } from './jobs.js';
import { attempt } from './state/notices.js';
import { saveFile } from './state/save-file.js';
import { isActive, outcomeOf, request, studio } from './state/server.js';
import { Button } from './ui/controls.js';
import { Dialog } from './ui/dialog.js';

const OFFERS: { download: Download; title: string; holds: string; isForPeople?: boolean }[] = [
  { download: 'plain', title: 'Blender, or any program', holds: 'GLB and FBX, with the audit' },
  { download: 'unity', title: 'Unity', holds: 'FBX with Unity’s bones and maps' },
  { download: 'unreal', title: 'Unreal', holds: 'FBX with the mannequin’s bones' },
  { download: 'godot', title: 'Godot', holds: 'GLB, and a controller add-on' },
  { download: 'three', title: 'three.js', holds: 'Compressed GLB for the runtime' },
  { download: 'vrm', title: 'VRM', holds: 'An avatar with face and springs', isForPeople: true },
  { download: 'smpl24', title: 'SMPL-24', holds: 'GLB on SMPL’s 24 joints', isForPeople: true },
];

async function fetchDownload(id: string, download: Download): Promise<void> {
  const { job } = await request<{ job?: string }>('POST', `/characters/${id}/downloads/${download}`);
  if (job === undefined || (await outcomeOf(job))) saveFile(`/files/characters/${id}/downloads/${download}`);
}

export function DownloadDialog({ entry, onClose }: { entry: CharacterEntry; onClose(): void }): JSX.Element {
  const jobs = studio.value?.jobs.filter((job) => job.character === entry.id && isActive(job)) ?? [];
  return (
    <Dialog title={`Download ${entry.name}`} onClose={onClose}>
      <ul class="downloads">
        {OFFERS.filter(({ isForPeople }) => !isForPeople || entry.plan === 'humanoid').map(
          ({ download, title, holds }) => {
            const job = jobs.find((each) => each.download === download);
            return (
              <li key={download} aria-label={title}>
                <div class="grow">
                  <h3>{title}</h3>
                  <p class="hint">{holds}</p>
                </div>
                {job ? (
                  <Job job={job} />
                ) : (
                  <Button
                    icon={DownloadIcon}
                    label="Download"
                    kind={entry.downloads.includes(download) ? 'primary' : undefined}
                    onClick={() => attempt(() => fetchDownload(entry.id, download))}
                  />
                )}
              </li>
            );
          },
        )}
      </ul>
    </Dialog>
  );
}

export function DownloadButton({ entry }: { entry: CharacterEntry }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button
        kind="primary"
        icon={DownloadIcon}
        label="Download"
        disabled={entry.revision === 0}
        onClick={() => setIsOpen(true)}
      />
      {isOpen && <DownloadDialog entry={entry} onClose={() => setIsOpen(false)} />}
    </>
  );
}

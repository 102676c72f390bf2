// What the server is working on.
import { LoaderCircle, RotateCw, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { capitalised, counted } from '../../model/words.js';
import { DOINGS } from '../../pipeline/progress.js';
import type { CharacterEntry, JobEntry } from '../api.js';
import { attempt, sentence } from './state/notices.js';
import { entryOf, isActive, jobOf, request, studio } from './state/server.js';
import { Button, Progress } from './ui/controls.js';
import { Dialog } from './ui/dialog.js';

const KINDS = { build: 'Building', animate: 'Adding motion to', download: 'Packing' };

function timeLeft(seconds = 0): string {
  return seconds < 90 ? `${Math.max(1, Math.round(seconds))} s left` : `${Math.round(seconds / 60)} min left`;
}

export function Job({ job }: { job: JobEntry }): JSX.Element {
  const { id, state, stage, share, secondsLeft, error } = job;
  const end = (): unknown => attempt(() => request('DELETE', `/jobs/${id}`));
  if (!isActive(job))
    return (
      <div class="job">
        <p class={error ? 'bad' : undefined}>{sentence(error ?? 'it was cancelled')}</p>
        <div class="row">
          {!(job.kind === 'animate' && error) && (
            <Button
              icon={RotateCw}
              label="Try again"
              onClick={() => attempt(() => request('POST', `/jobs/${id}/retry`))}
            />
          )}
          <Button kind="quiet" label={job.holdsEdits ? 'Discard its changes' : 'Dismiss'} onClick={end} />
        </div>
      </div>
    );
  return (
    <div class="job">
      <div class="row">
        <span class="doing">
          {state === 'queued' ? 'Waiting its turn' : capitalised(stage ? DOINGS[stage] : 'starting')}
        </span>
        <span class="hint">{timeLeft(secondsLeft)}</span>
        <Button kind="icon" icon={X} label="Cancel" onClick={end} />
      </div>
      <Progress label="Progress" share={share} />
    </div>
  );
}

/** The job that a character waits for or that has gone wrong, or a way to build one that was left unfinished. */
export function JobStatus({ entry }: { entry: CharacterEntry }): JSX.Element | null {
  const job = jobOf(entry.id);
  if (job && job.state !== 'done') return <Job job={job} />;
  if ((entry.isCurrent && entry.isAudited) || entry.problem) return null;
  return (
    <Button label="Finish building" onClick={() => attempt(() => request('POST', `/characters/${entry.id}/build`))} />
  );
}

/** To float on a stage. */
export function JobCard({ entry }: { entry: CharacterEntry }): JSX.Element {
  return (
    <div class="over card right">
      <JobStatus entry={entry} />
    </div>
  );
}

export function JobsButton(): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const active = studio.value?.jobs.filter(isActive) ?? [];
  return (
    <>
      {active.length > 0 && (
        <span class="spinning row tight">
          <Button
            kind="quiet"
            icon={LoaderCircle}
            label={counted(active.length, 'job')}
            onClick={() => setIsOpen(true)}
          />
        </span>
      )}
      {isOpen && (
        <Dialog title="Jobs" onClose={() => setIsOpen(false)}>
          <ul class="jobs">
            {active.map((job) => (
              <li key={job.id}>
                <h3>
                  {KINDS[job.kind]} {entryOf(job.character)?.name}
                </h3>
                <Job job={job} />
              </li>
            ))}
          </ul>
          <p class="hint">
            {active.length ? 'They go on if you close this page, and start again with the server.' : 'All done.'}
          </p>
        </Dialog>
      )}
    </>
  );
}

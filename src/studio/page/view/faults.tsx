// What the audit found.
import { CircleCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { bodyRegions } from '../../../audit/regions.js';
import type { Audit, Fault } from '../../../audit/report.js';
import type { Manifest } from '../../../formats/manifest.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Character } from '../../../model/character.js';
import { vertexCount } from '../../../model/mesh.js';
import { ownerOf } from '../../../model/skin.js';
import { counted } from '../../../model/words.js';
import type { CharacterEntry } from '../../api.js';
import { attempt, sentence } from '../state/notices.js';
import { fetched, fileOf } from '../state/server.js';
import { Section } from '../ui/controls.js';
import { atTime } from '../ui/transport.js';

/** Linear RGB. */
const COLORS: Record<'sound' | 'faulty' | 'entered', Vec3> = {
  sound: [0.42, 0.44, 0.48],
  faulty: [0.9, 0.08, 0.05],
  entered: [0.9, 0.45, 0.08],
};

/** Nothing until the package is that of the latest model. */
export function usePackage(entry: CharacterEntry): { audit?: Audit; manifest?: Manifest } {
  const [found, setFound] = useState({});
  useEffect(() => {
    let isWanted = true;
    const read = async (name: string): Promise<unknown> =>
      (await fetched(fileOf(entry, `package/${name}.json`))).json();
    if (!entry.isAudited) setFound({});
    else
      attempt(async () => {
        const [audit, manifest] = await Promise.all([read('audit'), read('manifest')]);
        if (isWanted) setFound({ audit, manifest });
      });
    return () => {
      isWanted = false;
    };
  }, [entry.isAudited, entry.revision]);
  return found;
}

/** Red where a fault is, and orange on what was entered. */
export function faultColors({ mesh, rig, body }: Character, faults: Fault[]): Float32Array {
  const { names, ofBone } = bodyRegions(rig.skeleton, body);
  const palette = names.map((name) => {
    if (faults.some(({ region }) => region === name)) return COLORS.faulty;
    return faults.some(({ into }) => into === name) ? COLORS.entered : COLORS.sound;
  });
  const colors = new Float32Array(mesh.positions.length);
  for (let vertex = 0; vertex < vertexCount(mesh); vertex++)
    vec3.write(colors, vertex, palette[ofBone[ownerOf(rig.skin, vertex)]]);
  return colors;
}

export function FaultMarks({ faults, duration }: { faults: Fault[]; duration: number }): JSX.Element {
  return (
    <>
      {faults.map(({ message, time }) => (
        <span key={message} class="fault-mark" style={atTime(time, duration)} />
      ))}
    </>
  );
}

interface Props {
  entry: CharacterEntry;
  audit?: Audit;
  /** Those of the clip that is shown. */
  faults: Fault[];
  warnings: string[];
  onPick(fault: Fault): void;
}

export function Faults({ entry, audit, faults, warnings, onPick }: Props): JSX.Element {
  const review = audit && (
    <a href={fileOf(entry, 'package/review/index.html')} target="_blank" rel="noreferrer">
      <small>Full review</small>
    </a>
  );
  return (
    <Section title="Audit" aside={review}>
      {!audit && <p class="hint">Every frame is measured at the end of the build.</p>}
      {audit?.passed && (
        <p class="row good">
          <CircleCheck size={16} aria-hidden /> No faults in {counted(audit.clips.length, 'clip')}
        </p>
      )}
      {audit?.passed === false && (
        <p class="hint">
          {counted(audit.faults.length, 'fault')} in all, and {faults.length || 'none'} in this clip.
        </p>
      )}
      {faults.map((fault) => (
        <button key={fault.message} type="button" class="fault" onClick={() => onPick(fault)}>
          {fault.message.replace(`${fault.clip}, `, '')}
        </button>
      ))}
      {warnings.length > 0 && (
        <details>
          <summary>{counted(warnings.length, 'warning')}</summary>
          {warnings.map((warning) => (
            <p key={warning} class="hint">
              {sentence(warning)}
            </p>
          ))}
        </details>
      )}
    </Section>
  );
}

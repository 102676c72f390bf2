// Opens a camera, and says plainly why if it cannot.
import { messageOf } from '../../../model/errors.js';
import { quoted } from '../../../model/words.js';

/** Enough for the fingers of someone who stands far enough back to be seen whole. */
const WANTED: MediaTrackConstraints = { width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } };

const MISSING = 'No camera was found. Plug one in, and try again.';
const BUSY = 'The camera is busy. Close the other program or tab that is using it, and try again.';
const REFUSED =
  'The camera was refused. Allow it for this page at the left of the address bar, and for the browser in your system’s privacy settings, and try again.';
/** By the name of what the browser throws. */
const FAULTS: Record<string, string> = {
  NotFoundError: MISSING,
  OverconstrainedError: 'That camera is no longer there. Plug it in or choose another, and try again.',
  NotAllowedError: REFUSED,
  SecurityError: REFUSED,
  NotReadableError: BUSY,
  AbortError: BUSY,
};
export const UNPLUGGED = 'The camera has stopped. Plug it in again or choose another, and try again.';

export interface CameraEntry {
  id: string;
  name: string;
}

/** They have their own names only once the page has been allowed one. */
export async function listCameras(): Promise<CameraEntry[]> {
  const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  return devices
    .filter(({ kind, deviceId }) => kind === 'videoinput' && deviceId)
    .map(({ deviceId, label }, at) => ({ id: deviceId, name: label || `Camera ${at}` }));
}

export function closeCamera(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

/** With no id, the browser chooses. */
export async function openCamera(id?: string): Promise<MediaStream> {
  if (!navigator.mediaDevices) throw new Error('This browser gives a page no camera. Use another.');
  try {
    return await navigator.mediaDevices.getUserMedia({ video: { ...WANTED, ...(id && { deviceId: { exact: id } }) } });
  } catch (cause) {
    throw new Error(FAULTS[(cause as Error).name] ?? `The camera could not be opened (${messageOf(cause)}).`, {
      cause,
    });
  }
}

/** The id of the camera that `--camera` names, by its number or by a part of its name. */
export async function findCamera(which: string): Promise<string> {
  // Browsers list their cameras only to a page that has been given one.
  const first = (await listCameras()).length ? undefined : await openCamera();
  const cameras = await listCameras();
  if (first) closeCamera(first);
  const found = /^\d+$/.test(which)
    ? cameras[Number(which)]
    : cameras.find(({ name }) => name.toLowerCase().includes(which.toLowerCase()));
  if (found) return found.id;
  throw new Error(`There is no camera “${which}”. Choose from ${quoted(cameras.map(({ name }) => name))}.`);
}

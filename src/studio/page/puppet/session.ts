// The camera, and the loop that turns its frames into poses. It waits on no timer of the page, which a hidden tab slows.
import { signal } from '@preact/signals';
import { transfer } from 'comlink';
import type { PuppetPose } from '../../../capture/live/puppet.js';
import { lerp } from '../../../math/scalar.js';
import type { Character } from '../../../model/character.js';
import { messageOf } from '../../../model/errors.js';
import type { SeenBody, SeenHands } from '../../../vision/tracker.js';
import type { PuppetSettings } from '../../api.js';
import type { Step } from '../puppet-worker.js';
import { type CameraEntry, closeCamera, findCamera, listCameras, openCamera, UNPLUGGED } from './camera.js';
import { Recorder } from './recorder.js';
import { Sender } from './sender.js';
import { PuppetWorker } from './worker.js';

/** How much is tracked. Each costs more than the one before. */
export type Detail = 'body' | 'face' | 'hands';

/** A pose, and the character that it is of. */
type Posed = PuppetPose & { character: Character };

/** Frames a second, of a camera that does not say. */
const USUAL_RATE = 30;
/** Seconds for which hands that were read still count. */
const HANDS_LAST = 0.7;
/** Each frame's share in the time between frames that is shown. */
const RATE_SMOOTHING = 0.15;

const now = (): number => performance.now() / 1000;

export class Session {
  readonly video = Object.assign(document.createElement('video'), { muted: true, playsInline: true });
  readonly state = signal<'off' | 'asking' | 'loading' | 'live'>('off');
  /** Why it is off. */
  readonly problem = signal<string | undefined>(undefined);
  readonly cameras = signal<CameraEntry[]>([]);
  readonly cameraId = signal<string | undefined>(undefined);
  readonly isMirrored = signal(true);
  readonly detail = signal<Detail>('hands');
  readonly step = signal<Step | undefined>(undefined);
  readonly posed = signal<Posed | undefined>(undefined);
  readonly recorder = new Recorder();
  readonly sender = new Sender();
  /** Seconds between frames, and that reading the hands takes. */
  interval = 1 / USUAL_RATE;
  handSeconds = 0;
  private readonly worker = new PuppetWorker();
  private handWorker?: PuppetWorker;
  private hands?: { seen: SeenHands; time: number };
  private isReadingHands = false;
  private worn?: Character;
  /** The pose in which it waits while the camera is off. */
  private waiting?: Posed;
  private stream?: MediaStream;
  /** Rises whenever the camera is stopped, which ends whatever was begun for it. */
  private run = 0;

  constructor(settings?: PuppetSettings) {
    this.isMirrored.value = settings?.isMirrored ?? true;
    if (settings?.vmc) this.sender.start(settings.vmc);
    navigator.mediaDevices?.addEventListener('devicechange', this.listCameras);
    this.start(settings?.camera);
  }

  /** Resolves to whether the character has a face to move. */
  async wear(character: Character): Promise<boolean> {
    this.worn = undefined;
    const { posed, hasFace } = await this.worker.call((remote) => remote.wear(character));
    [this.worn, this.recorder.character] = [character, character];
    this.waiting = { ...posed, character };
    this.posed.value = this.waiting;
    return hasFace;
  }

  /** Starts the camera that `cameraId` names, or else one by its number or name. */
  async start(which?: string): Promise<void> {
    this.stop();
    const { run } = this;
    this.state.value = 'asking';
    try {
      const stream = await openCamera(which === undefined ? this.cameraId.value : await findCamera(which));
      if (run !== this.run) return closeCamera(stream);
      const [track] = stream.getVideoTracks();
      const { deviceId, frameRate } = track.getSettings();
      [this.stream, this.video.srcObject] = [stream, stream];
      track.addEventListener('ended', () => run === this.run && this.stop(UNPLUGGED));
      this.cameraId.value = deviceId;
      this.state.value = 'loading';
      await Promise.all([this.video.play(), this.listCameras(), this.reset()]);
      while (run === this.run) await this.advance(run, 1 / (frameRate || USUAL_RATE));
    } catch (error) {
      if (run === this.run) this.stop(messageOf(error));
    }
  }

  stop(problem?: string): void {
    this.run++;
    this.recorder.stop();
    if (this.stream) closeCamera(this.stream);
    [this.stream, this.video.srcObject] = [undefined, null];
    this.show(undefined);
    if (this.waiting) this.posed.value = this.waiting;
    this.state.value = 'off';
    this.problem.value = problem;
    if (problem) this.listCameras();
  }

  /** Learns the camera's tilt and the person's face anew. */
  reset(): Promise<void> {
    return this.worker.call((remote) => remote.reset());
  }

  dispose(): void {
    this.stop();
    navigator.mediaDevices?.removeEventListener('devicechange', this.listCameras);
    this.worker.dispose();
    this.handWorker?.dispose();
  }

  private readonly listCameras = async (): Promise<void> => {
    this.cameras.value = await listCameras();
    // A camera that has gone leaves the choice to the browser again.
    if (!this.stream && !this.cameras.value.some(({ id }) => id === this.cameraId.value))
      this.cameraId.value = undefined;
  };

  private show(step: Step | undefined): void {
    const last = this.step.peek();
    this.step.value = step;
    last?.frame.close();
  }

  /** One frame. It takes no less than the camera's own `period`, in seconds. */
  private async advance(run: number, period: number): Promise<void> {
    const [time, detail, last] = [now(), this.detail.value, this.step.value];
    const frame = await createImageBitmap(this.video);
    const forHands = detail === 'hands' && !this.isReadingHands ? await createImageBitmap(frame) : undefined;
    const options = {
      time,
      isMirrored: this.isMirrored.value,
      wantsFace: detail !== 'body',
      wantsVmc: this.sender.to.value !== undefined,
      hands: this.hands && time - this.hands.time < HANDS_LAST ? this.hands.seen : undefined,
    };
    const { worn: character } = this;
    const step = await this.worker.call((remote) => remote.step(transfer(frame, [frame]), options));
    if (forHands && step.seen.body && run === this.run) this.readHands(forHands, step.seen.body);
    else forHands?.close();
    if (run !== this.run) return step.frame.close();

    if (last) this.interval = lerp(this.interval, time - last.time, RATE_SMOOTHING);
    this.state.value = 'live';
    this.show(step);
    if (step.posed && character && character === this.worn) this.posed.value = { ...step.posed, character };
    if (step.vmc) this.sender.send(step.vmc);
    this.recorder.add(time, step.person);
    const spare = time + period - now();
    if (spare > 0) await this.worker.call((remote) => remote.pause(1000 * spare));
  }

  /** On a worker of their own, at their own pace, so that they cost the body none of its frames. */
  private async readHands(frame: ImageBitmap, body: SeenBody): Promise<void> {
    const [start, run] = [now(), this.run];
    this.isReadingHands = true;
    this.handWorker ??= new PuppetWorker();
    try {
      const seen = await this.handWorker.call((remote) => remote.readHands(transfer(frame, [frame]), body));
      this.hands = { seen, time: now() };
      this.handSeconds = now() - start;
    } catch (error) {
      if (run === this.run) this.stop(messageOf(error));
    } finally {
      this.isReadingHands = false;
    }
  }
}

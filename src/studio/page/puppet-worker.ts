// Runs the networks and the puppet's solver off the page's own thread. It is a classic worker, as LiteRT needs.
import * as liteRt from '@litertjs/core';
import { expose, transfer } from 'comlink';
import { type Followed, Follower } from '../../capture/live/follower.js';
import { mirrored, type PersonPose } from '../../capture/live/person.js';
import { Puppet, type PuppetPose } from '../../capture/live/puppet.js';
import { clipOfRecording } from '../../capture/live/record.js';
import { VmcFrames } from '../../capture/live/vmc-frames.js';
import type { VmcFrame } from '../../formats/vmc.js';
import type { Character } from '../../model/character.js';
import type { RgbaImage } from '../../model/material.js';
import { liteRtNetworks } from '../../vision/lite-rt.js';
import { type Observation, type SeenBody, type SeenHands, Tracker } from '../../vision/tracker.js';

const NETWORKS = '/networks/';

export interface StepOptions {
  /** Seconds, on the page's clock. */
  time: number;
  isMirrored: boolean;
  wantsFace: boolean;
  wantsVmc: boolean;
  /** The latest that another worker has read. */
  hands?: SeenHands;
}

export interface Step {
  time: number;
  /** The picture, handed back so that it is shown with its own keypoints. */
  frame: ImageBitmap;
  seen: Observation;
  person: PersonPose;
  followed: Followed;
  /** Radians. */
  tilt: number;
  /** Once there is a character. */
  posed?: PuppetPose;
  vmc?: VmcFrame;
  milliseconds: { networks: number; solve: number };
}

const networks = liteRtNetworks(
  async () => {
    Object.assign(self, { Module: { locateFile: (name: string) => NETWORKS + name, print() {}, printErr() {} } });
    await liteRt.loadLiteRt(NETWORKS);
    return liteRt;
  },
  async (name) => {
    const response = await fetch(`${NETWORKS}${name}.tflite`);
    if (!response.ok) throw new Error(`the model ${name} is missing; install Rigwright again`);
    return new Uint8Array(await response.arrayBuffer());
  },
);

const canvas = new OffscreenCanvas(1, 1);
let [tracker, follower] = [new Tracker(networks), new Follower()];
let worn: { puppet: Puppet; vmc: VmcFrames } | undefined;
let lastTime: number | undefined;

function pixelsOf(frame: ImageBitmap): RgbaImage {
  const { width, height } = frame;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('this browser cannot read a picture in a worker');
  context.drawImage(frame, 0, 0);
  return { width, height, pixels: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
}

const puppeteer = {
  /** Gives the pose in which the character waits, and whether it has a face to move. */
  wear(character: Character): { posed: PuppetPose; hasFace: boolean } {
    worn = undefined;
    const puppet = new Puppet(character);
    worn = { puppet, vmc: new VmcFrames(character) };
    return { posed: puppet.next(new Follower().next({ width: 1, height: 1 }, 0), 0), hasFace: !puppet.face.isEmpty };
  },

  /** Forgets the person, and all that was learned of their face and of the camera. */
  reset(): void {
    [tracker, follower, lastTime] = [new Tracker(networks), new Follower(), undefined];
  },

  async step(frame: ImageBitmap, { time, isMirrored, wantsFace, wantsVmc, hands }: StepOptions): Promise<Step> {
    const start = performance.now();
    const read = await tracker.read(pixelsOf(frame), wantsFace);
    const [seen, seconds, between] = [
      read.body ? { ...read, hands } : read,
      time - (lastTime ?? time),
      performance.now(),
    ];
    lastTime = time;
    const own = follower.next(seen, seconds);
    const person = isMirrored ? mirrored(own) : own;
    const posed = worn?.puppet.next(person, seconds);
    const milliseconds = { networks: between - start, solve: performance.now() - between };
    const vmc = wantsVmc && posed ? worn?.vmc.frameOf(posed.pose, person.face, time) : undefined;
    const { followed, tilt } = follower;
    return transfer({ time, frame, seen, person, followed, tilt, posed, vmc, milliseconds }, [frame]);
  },

  readHands(frame: ImageBitmap, body: SeenBody): Promise<SeenHands> {
    const image = pixelsOf(frame);
    frame.close();
    return tracker.readHands(image, body);
  },

  /** A hidden page's own timers fire once a second, and a worker's are not held back. */
  pause: (milliseconds: number): Promise<void> => new Promise((done) => setTimeout(done, milliseconds)),

  clipOfRecording,
};

export type Puppeteer = typeof puppeteer;
expose(puppeteer);

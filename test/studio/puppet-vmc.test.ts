import { afterAll, expect, test } from 'vitest';
import { Follower } from '../../src/capture/live/follower.js';
import { NEUTRAL_FACE } from '../../src/capture/live/person.js';
import { Puppet } from '../../src/capture/live/puppet.js';
import { VmcFrames } from '../../src/capture/live/vmc-frames.js';
import { parseVmcAddress, vmcPackets } from '../../src/formats/vmc.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { limbOf } from '../../src/model/body.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { turnOf } from '../../src/motion/frame.js';
import { digitRoles } from '../../src/rig/roles/named.js';
import { VmcSender } from '../../src/studio/server/vmc.js';
import { FRAME, hanging, observe, raised, squatting } from '../capture/live/actor.js';
import { boxCharacter } from '../support/box-character.js';
import { armChain, openReceiver, placeOfChain, readBundle } from './puppet-support.js';

const character = boxCharacter({ scrambled: true, armRise: 50 });
const seen = observe({
  ...squatting(0.2),
  chest: turnOf(25, 15, 0),
  arms: { left: raised('left'), right: hanging('right') },
});
const follower = new Follower();
const { pose } = new Puppet(character).next(range(40).map(() => follower.next(seen, FRAME))[39], FRAME);
const frame = new VmcFrames(character).frameOf(pose, { ...NEUTRAL_FACE, eyeBlinkLeft: 1, jawOpen: 0.5 }, 2.5);
const sender = new VmcSender();
afterAll(() => sender.close());

test('a receiver rebuilds the pose in Unity’s axes, from bundles that fit a datagram', async ({ onTestFinished }) => {
  const receiver = await openReceiver();
  onTestFinished(async () => void (await receiver.close()));
  expect(await sender.send({ to: receiver.address, frame })).toEqual({ isRefused: false });
  const received = () => receiver.packets.flatMap(readBundle);
  await expect.poll(() => received().at(-1), { timeout: 30_000 }).toEqual(['/VMC/Ext/Blend/Apply']);
  const messages = received();
  expect(receiver.packets.length).toBeGreaterThan(1);
  expect(Math.max(...receiver.packets.map(({ length }) => length))).toBeLessThanOrEqual(1200);
  expect(messages.slice(0, 3)).toEqual([
    ['/VMC/Ext/OK', 1],
    ['/VMC/Ext/T', 2.5],
    ['/VMC/Ext/Root/Pos', 'root', 0, 0, 0, 0, 0, 0, 1],
  ]);
  const shapes = messages.filter(([address]) => address === '/VMC/Ext/Blend/Val').map((message) => message.slice(1));
  expect(Object.fromEntries(shapes)).toEqual({ Blink_L: 1, Blink_R: 0, A: 0.5, U: 0, Fun: 0 });
  const worlds = worldMatrices(character.rig.skeleton, pose);
  for (const [side, name] of [
    ['left', 'Left'],
    ['right', 'Right'],
  ] as const) {
    const [x, y, z] = jointPosition(worlds, limbOf(character.body, 'arm', side).end);
    expect(vec3.distance(placeOfChain(messages, armChain(name)), [-x, y, z])).toBeLessThan(0.001);
  }
});

test('it tells when the receiver has closed', async () => {
  const receiver = await openReceiver();
  await sender.send({ to: receiver.address, frame });
  await receiver.close();
  await expect
    .poll(() => sender.send({ to: receiver.address, frame }), { timeout: 30_000 })
    .toEqual({ isRefused: true });
});

test('nothing is sent without an address, or that is not a pose', async ({ onTestFinished }) => {
  const receiver = await openReceiver();
  onTestFinished(async () => void (await receiver.close()));
  await expect(sender.send({ frame })).rejects.toThrow(/\bto\b/);
  await expect(sender.send({ to: '', frame })).rejects.toThrow(/host and port/);
  const bones = [{ ...frame.bones[0], role: 'any words at all' }];
  await expect(sender.send({ to: receiver.address, frame: { ...frame, bones } })).rejects.toThrow(/role/);
  expect(receiver.packets).toEqual([]);
});

test('an address is a host and a port', () => {
  expect(parseVmcAddress(' desk-pc.local:39539 ')).toEqual({ host: 'desk-pc.local', port: 39539 });
  expect(parseVmcAddress('[::1]:1')).toEqual({ host: '::1', port: 1 });
  for (const text of ['39539', 'localhost', ':39539', 'localhost:0', 'localhost:65536', 'udp://localhost:1'])
    expect(() => parseVmcAddress(text), text).toThrow(/host and port/);
});

test('a thumb’s joints have Unity’s names', () => {
  const bones = digitRoles('left', 'thumb').map((role) => ({ ...frame.bones[0], role }));
  const messages = vmcPackets({ ...frame, bones }).flatMap((packet) => readBundle(Buffer.from(packet)));
  const names = messages.filter(([address]) => address === '/VMC/Ext/Bone/Pos').map(([, name]) => name);
  expect(names).toEqual(['LeftThumbProximal', 'LeftThumbIntermediate', 'LeftThumbDistal']);
});

import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import * as quat from '../../src/math/quat.js';
import type { Vec3 } from '../../src/math/vec3.js';

/** An OSC bundle's messages, each as its address and then its values, read as the specification lays them out. */
export function readBundle(bytes: Buffer): [string, ...(string | number)[]][] {
  let at = 0;
  const text = () => {
    const [from, to] = [at, bytes.indexOf(0, at)];
    at = (to + 4) & ~3;
    return bytes.toString('utf8', from, to);
  };
  const word = () => {
    at += 4;
    return bytes.subarray(at - 4, at);
  };
  if (text() !== '#bundle' || word().readInt32BE() !== 0 || word().readInt32BE() !== 1) throw new Error('no bundle');
  const read = { s: text, i: () => word().readInt32BE(), f: () => word().readFloatBE() };
  const messages = [];
  while (at < bytes.length) {
    const end = word().readInt32BE() + at;
    messages.push([text(), ...Array.from(text().slice(1), (tag) => read[tag]())]);
    if (at !== end) throw new Error('a message is not as long as it says');
  }
  return messages;
}

/** A receiver of VMC on a free port of loopback. */
export async function openReceiver() {
  const socket = createSocket('udp4');
  const packets: Buffer[] = [];
  socket.on('message', (packet) => packets.push(packet));
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return { packets, address: `127.0.0.1:${socket.address().port}`, close: () => once(socket.close(), 'close') };
}

/** Where a receiver puts the last bone of a chain, by the latest of its messages, in Unity's axes. */
export function placeOfChain(messages: ReturnType<typeof readBundle>, chain: string[]): Vec3 {
  return chain.reduceRight<Vec3>(
    (point, name) => {
      const found = messages.findLast(([address, bone]) => address === '/VMC/Ext/Bone/Pos' && bone === name);
      const [x, y, z, ...turn] = (found?.slice(2) ?? [0, 0, 0, 0, 0, 0, 1]) as number[];
      const turned = quat.rotate(quat.read(turn, 0), point);
      return [x + turned[0], y + turned[1], z + turned[2]];
    },
    [0, 0, 0],
  );
}

export const armChain = (side: 'Left' | 'Right') => [
  ...['Hips', 'Spine', 'Chest', 'UpperChest'],
  ...['Shoulder', 'UpperArm', 'LowerArm', 'Hand'].map((bone) => side + bone),
];

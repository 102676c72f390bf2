// The Virtual Motion Capture protocol: a humanoid's pose and face as OSC bundles, in Unity's axes and names.
import type { Quat } from '../math/quat.js';
import type { Vec3 } from '../math/vec3.js';
import { InputError } from '../model/errors.js';
import { capitalised } from '../model/words.js';
import { type OscMessage, oscBundles } from './osc.js';

/** VRM 0's names, which receivers expect. */
export const VMC_SHAPES = ['Blink_L', 'Blink_R', 'A', 'U', 'Fun'] as const;

export interface VmcFrame {
  /** Seconds since sending began. */
  time: number;
  /** By their roles in VRM 1, each in its parent's space, on a skeleton that rests in a T-pose with no turns. */
  bones: { role: string; translation: Vec3; rotation: Quat }[];
  shapes: Record<(typeof VMC_SHAPES)[number], number>;
}

export interface VmcAddress {
  host: string;
  port: number;
}

/** With its headers, a datagram of this size crosses any network whole. */
const MOST_BUNDLE_BYTES = 1200;
const LAST_PORT = 65535;

/** Reads `host:port`, with an IPv6 address in brackets. */
export function parseVmcAddress(text: string): VmcAddress {
  const [, inBrackets, host = inBrackets, port] = /^(?:\[([\da-f:.]+)\]|([\w.-]+)):(\d+)$/i.exec(text.trim()) ?? [];
  if (!host || Number(port) < 1 || Number(port) > LAST_PORT)
    throw new InputError(`"${text}" is not a receiver's address; give its host and port, such as 127.0.0.1:39539`);
  return { host, port: Number(port) };
}

/** Unity's name in `HumanBodyBones`. It counts a thumb's joints from one further in than VRM 1 does. */
function unityName(role: string): string {
  return capitalised(role.replace('ThumbProximal', 'ThumbIntermediate').replace('ThumbMetacarpal', 'ThumbProximal'));
}

/** Unity is left-handed, with the body's left at -X. */
function unityTransform([x, y, z]: Vec3, [i, j, k, w]: Quat): number[] {
  return [-x, y, z, i, -j, -k, w];
}

/** The datagrams of one frame. */
export function vmcPackets({ time, bones, shapes }: VmcFrame): Uint8Array[] {
  const message = (name: string, ...values: OscMessage['values']): OscMessage => ({
    address: `/VMC/Ext/${name}`,
    values,
  });
  const messages = [
    message('OK', { int: 1 }),
    message('T', time),
    message('Root/Pos', 'root', 0, 0, 0, 0, 0, 0, 1),
    ...bones.map(({ role, translation, rotation }) =>
      message('Bone/Pos', unityName(role), ...unityTransform(translation, rotation)),
    ),
    ...VMC_SHAPES.map((name) => message('Blend/Val', name, shapes[name])),
    message('Blend/Apply'),
  ];
  return oscBundles(messages, MOST_BUNDLE_BYTES);
}

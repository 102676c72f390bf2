// Sends the puppet's frames to a receiver of VMC. A page cannot send UDP itself.
import { createSocket, type Socket } from 'node:dgram';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import * as z from 'zod/mini';
import { parseVmcAddress, VMC_SHAPES, vmcPackets } from '../../formats/vmc.js';
import { InputError, messageOf } from '../../model/errors.js';
import { checked } from '../../node/stored.js';
import { ROLES } from '../../rig/roles/named.js';
import type { VmcAnswer } from '../api.js';
import { POINT } from './project.js';

const ROTATION = z.tuple([z.number(), z.number(), z.number(), z.number()]);
const SENDING = z.strictObject({
  to: z.string(),
  frame: z.strictObject({
    time: z.number(),
    bones: z
      .array(z.strictObject({ role: z.enum(ROLES), translation: POINT, rotation: ROTATION }))
      .check(z.maxLength(ROLES.length)),
    shapes: z.record(z.enum(VMC_SHAPES), z.number()),
  }),
});

/** A host says that nothing listens at a port only now and then, so its last word stands for this long. */
const REFUSAL_MILLISECONDS = 2000;

export class VmcSender {
  private link?: { to: string; socket: Promise<Socket> };
  private refusedAt = -Infinity;

  /** Every request names its receiver, so nothing is sent anywhere by default. */
  async send(json: unknown): Promise<VmcAnswer> {
    const { to, frame } = checked(SENDING, json, 'the frame');
    if (this.link?.to !== to) {
      this.close();
      this.link = { to, socket: this.connect(to) };
    }
    const { link } = this;
    try {
      const socket = await link.socket;
      for (const packet of vmcPackets(frame)) await this.post(socket, packet);
    } catch (error) {
      if (this.link === link) this.close();
      if (error instanceof InputError) throw error;
      throw new InputError(`nothing can be sent to ${to} (${messageOf(error)}); check the address`, { cause: error });
    }
    return { isRefused: Date.now() - this.refusedAt < REFUSAL_MILLISECONDS };
  }

  close(): void {
    this.link?.socket.then((socket) => socket.close()).catch(() => undefined);
    this.link = undefined;
    this.refusedAt = -Infinity;
  }

  private async connect(to: string): Promise<Socket> {
    const { host, port } = parseVmcAddress(to);
    const found = await lookup(host, { all: true }).catch((cause: unknown) => {
      throw new InputError(`no computer called "${host}" was found; check the address`, { cause });
    });
    // Receivers mostly listen on IPv4 alone, and `localhost` has an address of each kind.
    const { address, family } = found.find((each) => each.family === 4) ?? found[0];
    const socket = createSocket(family === 6 ? 'udp6' : 'udp4').unref();
    socket.on('error', () => this.noteRefusal());
    socket.connect(port, address);
    await once(socket, 'connect').catch((error: unknown) => {
      socket.close();
      throw error;
    });
    return socket;
  }

  private post(socket: Socket, packet: Uint8Array): Promise<void> {
    return new Promise((sent, failed) =>
      socket.send(packet, (error: NodeJS.ErrnoException | null) => {
        if (error && error.code !== 'ECONNREFUSED') return failed(error);
        if (error) this.noteRefusal();
        sent();
      }),
    );
  }

  private noteRefusal(): void {
    this.refusedAt = Date.now();
  }
}

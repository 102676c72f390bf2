// Hands frames of VMC to the server, which sends them on.
import { signal } from '@preact/signals';
import { parseVmcAddress, type VmcFrame } from '../../../formats/vmc.js';
import { messageOf } from '../../../model/errors.js';
import type { VmcAnswer } from '../../api.js';
import { request } from '../state/server.js';

export class Sender {
  /** The receiver's `host:port`, while frames go to it. */
  readonly to = signal<string | undefined>(undefined);
  readonly isRefused = signal(false);
  /** Why sending stopped, or did not start. */
  readonly problem = signal<string | undefined>(undefined);
  private isBusy = false;

  start(address: string): void {
    try {
      parseVmcAddress(address);
      this.stop();
      this.to.value = address.trim();
    } catch (error) {
      this.stop(messageOf(error));
    }
  }

  stop(problem?: string): void {
    this.to.value = undefined;
    this.isRefused.value = false;
    this.problem.value = problem;
  }

  /** A frame that comes while the last is on its way is dropped, since a late one is of no use. */
  async send(frame: VmcFrame): Promise<void> {
    const to = this.to.value;
    if (!to || this.isBusy) return;
    this.isBusy = true;
    try {
      const { isRefused } = await request<VmcAnswer>('POST', '/vmc', { to, frame });
      if (this.to.value === to) this.isRefused.value = isRefused;
    } catch (error) {
      if (this.to.value === to) this.stop(messageOf(error));
    } finally {
      this.isBusy = false;
    }
  }
}

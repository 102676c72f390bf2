import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { InputError } from '../../model/errors.js';
import type { PuppetSettings } from '../api.js';
import { LOOPBACK } from './guards.js';
import { checkUnlocked, lock } from './lock.js';
import { puppetIn, puppetSource } from './puppet.js';
import { studioApp } from './routes.js';
import { Studio } from './studio.js';
import { Workspace } from './workspace.js';

export interface StudioOptions {
  workspace: string;
  /** 0 for any that is free. */
  port: number;
  /** Opens on the puppet, with a rigged humanoid's file or else a character of the library. */
  puppet?: { file?: string; allow?: readonly string[]; settings: PuppetSettings };
}

export interface RunningStudio {
  url: string;
  workspace: string;
  close(): Promise<void>;
}

const LAST_PORT = 65535;
const PORT_FAULTS: Record<string, string> = {
  EADDRINUSE: 'is in use by another program',
  EACCES: 'is not one that you may use',
};

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    const fault = PORT_FAULTS[error.code ?? ''];
    throw fault ? new InputError(`port ${port} ${fault}; give another --port, or 0 for any that is free`) : error;
  });
  return (server.address() as AddressInfo).port;
}

/** Serves the Studio on loopback, and goes on with any jobs that the workspace holds. */
export async function startStudio(options: StudioOptions): Promise<RunningStudio> {
  if (options.port > LAST_PORT) throw new InputError(`a port is from 0 to ${LAST_PORT}, not ${options.port}`);
  const workspace = new Workspace(options.workspace);
  await checkUnlocked(workspace);
  const { puppet } = options;
  const source = puppet?.file === undefined ? undefined : await puppetSource(puppet.file, puppet);
  const studio = new Studio(workspace, puppet?.settings);
  const server: Server = createServer(getRequestListener(studioApp(studio, () => opened).fetch));
  const stopServing = (): void => server.close().closeAllConnections();
  const opened = listen(server, options.port).then(async (port) => {
    await workspace.create();
    const unlock = await lock(workspace, port);
    await studio.open();
    return { port, unlock, view: puppet ? `#/puppet/${await puppetIn(studio, source)}` : '' };
  });
  const { port, unlock, view } = await opened.catch(async (error: unknown) => {
    stopServing();
    await studio.close();
    throw error;
  });
  return {
    url: `http://${LOOPBACK}:${port}/${view}`,
    workspace: workspace.root,
    async close(): Promise<void> {
      await studio.close();
      stopServing();
      await unlock();
    },
  };
}

// Any page in the user's browser can send requests to loopback, so each must show that it comes from the Studio's own.
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { Refusal } from './refusal.js';

export type Env = { Bindings: HttpBindings };

export const LOOPBACK = '127.0.0.1';
const MEBIBYTE = 2 ** 20;
export const MOST_UPLOAD_BYTES = 512 * MEBIBYTE;
export const MOST_JSON_BYTES = 32 * MEBIBYTE;

const SHARED_POLICY = [
  "default-src 'none'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];
const PAGE_POLICY = [
  ...SHARED_POLICY,
  "script-src 'self' 'wasm-unsafe-eval'",
  "connect-src 'self' blob: data:",
  "media-src 'self' blob:",
  "worker-src 'self' blob:",
  "font-src 'self'",
];
/** A page among a character's files can fetch nothing from the server, post no form, and open no window or worker. */
const FILE_POLICY = [
  ...SHARED_POLICY,
  "script-src 'self'",
  'connect-src blob: data:',
  "worker-src 'none'",
  'sandbox allow-scripts allow-same-origin',
];

export const withPolicies: MiddlewareHandler<Env> = async (context, next) => {
  await next();
  const isFile = context.req.path.startsWith('/files/');
  context.header('Content-Security-Policy', (isFile ? FILE_POLICY : PAGE_POLICY).join('; '));
  // Windows whose policies differ cannot reach each other, so such a page cannot use the Studio's that opened it.
  context.header('Cross-Origin-Opener-Policy', isFile ? 'unsafe-none' : 'same-origin');
  context.header('Cross-Origin-Resource-Policy', 'same-origin');
  context.header('Permissions-Policy', `camera=(${isFile ? '' : 'self'}), microphone=()`);
  context.header('X-Content-Type-Options', 'nosniff');
  context.header('Cache-Control', 'no-cache');
};

export const onlyOwnPage: MiddlewareHandler<Env> = async ({ req, env }, next) => {
  const port = env.incoming.socket.localPort;
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);
  const [host = '', origin, site] = ['Host', 'Origin', 'Sec-Fetch-Site'].map((name) => req.header(name));
  if (!hosts.includes(host.toLowerCase())) throw new Refusal(403, `the Studio answers only at http://${hosts[0]}/`);
  const isLink = req.method === 'GET' && req.path === '/' && req.header('Sec-Fetch-Dest') === 'document';
  const isOwnSite = site === undefined || site === 'same-origin' || site === 'none';
  if ((origin !== undefined && origin !== `http://${host.toLowerCase()}`) || !(isOwnSite || isLink))
    throw new Refusal(403, 'the Studio answers only its own page');
  await next();
};

export function isForm(contentType = ''): boolean {
  return /^multipart\/form-data\b/i.test(contentType);
}

/** A body that states too great a length is refused before it is read, and any other as soon as it has it. */
export const withinLimits: MiddlewareHandler<Env> = (context, next) => {
  const { method, path } = context.req;
  const isUpload =
    method === 'POST' && /\/(characters|motions|dynamics)$/.test(path) && isForm(context.req.header('Content-Type'));
  const maxSize = isUpload ? MOST_UPLOAD_BYTES : MOST_JSON_BYTES;
  const onError = (): never => {
    throw new Refusal(413, `that is more than the ${maxSize / MEBIBYTE} MiB that the Studio takes at once`);
  };
  return bodyLimit({ maxSize, onError })(context, next);
};

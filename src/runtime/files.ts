// Fetches a package's files, and says what is wrong when a server sends something else.
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { type GLTF, GLTFLoader, type GLTFLoaderPlugin } from 'three/addons/loaders/GLTFLoader.js';
import type { MANIFEST_VERSION, Manifest } from '../formats/manifest.js';

const KNOWN_VERSION: typeof MANIFEST_VERSION = 1;
const GLB_MAGIC = 'glTF';
/** Bytes that are enough to tell a web page by. */
const HEAD = 64;

/** What the runtime cannot do without. */
const FIELDS: Record<string, (value: unknown) => boolean> = {
  height: Number.isFinite,
  legs: Number.isInteger,
  feet: Array.isArray,
  bones: (value) => typeof value === 'object' && value !== null,
  clips: (value) =>
    Array.isArray(value) && value.every((clip) => typeof clip?.name === 'string' && Number.isFinite(clip.duration)),
  lods: Array.isArray,
};

const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function addressOf(given: string | URL): URL {
  return new URL(given, globalThis.document?.baseURI ?? globalThis.location?.href);
}

/** A file of a folder, whose address may be relative to the page, lack its last slash, or name its manifest. */
export function fileIn(folder: string | URL, file: string): URL {
  const url = addressOf(folder);
  url.pathname = `${url.pathname.replace(/\/(manifest\.json)?$/, '')}/${file}`;
  return url;
}

/** `ifMissing` is the mend for a file that the server lacks. */
export async function download(
  url: URL,
  ifMissing = 'serve the whole folder that "rigwright make" wrote',
): Promise<{ bytes: ArrayBuffer; head: string }> {
  const response = await fetch(url).catch((cause) => {
    const mend = url.protocol === 'file:' ? 'serve the folder over HTTP' : 'is the server up, and does it allow CORS?';
    throw new Error(`${url} could not be fetched: ${mend}`, { cause });
  });
  if (!response.ok) throw new Error(`${url} is missing (HTTP ${response.status}): ${ifMissing}`);
  const bytes = await response.arrayBuffer();
  const head = new TextDecoder().decode(bytes.slice(0, HEAD)).trimStart();
  if (head.startsWith('<'))
    throw new Error(`${url} is a web page, which servers send for a path that they lack: check the folder's address`);
  return { bytes, head };
}

export async function fetchManifest(url: URL): Promise<Manifest> {
  const { bytes } = await download(url);
  let found: Record<string, unknown> | null;
  try {
    found = JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw new Error(`${url} is not JSON in UTF-8: ${reasonOf(cause)}`, { cause });
  }
  const version = found?.version;
  if (typeof version === 'number' && version > KNOWN_VERSION)
    throw new Error(`${url} has version ${version}, and this runtime reads ${KNOWN_VERSION}: update rigwright`);
  const bad = version === KNOWN_VERSION ? Object.keys(FIELDS).find((name) => !FIELDS[name](found?.[name])) : 'version';
  if (bad) throw new Error(`${url} is not a Rigwright manifest: its "${bad}" is missing or wrong`);
  return found as Manifest;
}

export async function fetchModel(url: URL, plugin?: GLTFLoaderPlugin): Promise<GLTF> {
  const { bytes, head } = await download(url);
  if (!head.startsWith(GLB_MAGIC))
    throw new Error(`${url} is not a GLB file${head.includes('git-lfs') ? ' but a pointer: run "git lfs pull"' : ''}`);
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  if (plugin) loader.register(() => plugin);
  try {
    return await loader.parseAsync(bytes, '');
  } catch (cause) {
    throw new Error(`${url} is damaged or cut short: ${reasonOf(cause)}`, { cause });
  }
}

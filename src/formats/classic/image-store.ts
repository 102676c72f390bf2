import { isInputError } from '../../model/errors.js';
import type { EncodedImage, RgbaImage } from '../../model/material.js';
import type { ReadContext } from '../format.js';
import { dropTexture, toGltfImage } from '../images/encode.js';
import { fileNameOf, foldName, isRemote, stemOf } from '../paths.js';

/** An image that a material names. */
export interface ImageSource {
  /** The places where the file says that it lies, the likeliest first. */
  paths: string[];
  /** Its bytes, where the file embeds them. */
  content?: Uint8Array;
}

/** Where people and model sites put textures, whatever path the model gives. */
const TEXTURE_FOLDERS = ['textures', '../textures'];
/** Model sites convert textures and leave the old names in the model. */
const STAND_IN_EXTENSIONS = ['png', 'jpg', 'jpeg', 'tga'];

/** Finds, converts and decodes the images that a file's materials name, each once. Whatever fails is a warning. */
export class ImageStore {
  /** The images that `indexOf` was asked for. */
  readonly images: EncodedImage[] = [];
  private readonly loaded = new Map<Uint8Array | string, EncodedImage | undefined>();

  constructor(private readonly context: ReadContext) {}

  async load({ paths, content }: ImageSource): Promise<EncodedImage | undefined> {
    const key = content ?? foldName(paths.join('\n'));
    if (!this.loaded.has(key)) this.loaded.set(key, await this.convert(paths, content ?? (await this.find(paths))));
    return this.loaded.get(key);
  }

  /** Keeps an image for the mesh. */
  indexOf(image: EncodedImage): number {
    return this.images.includes(image) ? this.images.indexOf(image) : this.images.push(image) - 1;
  }

  /** The pixels of an image that must be looked into or combined with another. */
  async decode(image: EncodedImage): Promise<RgbaImage | undefined> {
    const { codecs, warn } = this.context;
    if (!codecs) warn(`texture "${image.name}" cannot be converted without the \`codecs\` option`);
    try {
      return await codecs?.decode(image);
    } catch (error) {
      if (!isInputError(error)) throw error;
      warn(`${error.message}; it could not be converted`);
      return undefined;
    }
  }

  /** Makes a PNG of pixels that came from `decode`. */
  async encode(name: string, pixels: RgbaImage): Promise<EncodedImage | undefined> {
    const bytes = await this.context.codecs?.encodePng(pixels);
    return bytes && { name, mimeType: 'image/png', bytes };
  }

  private async findAmong(paths: string[], fileName: string): Promise<Uint8Array | undefined> {
    const folders = [...TEXTURE_FOLDERS, `${stemOf(this.context.name)}.fbm`];
    for (const path of [...paths, ...folders.map((folder) => `${folder}/${fileName}`)]) {
      const bytes = await this.context.resolve(path);
      if (bytes) return bytes;
    }
    return undefined;
  }

  private async find(paths: string[]): Promise<Uint8Array | undefined> {
    const [first = ''] = paths;
    const local = paths.map((path) => (isRemote(path) ? fileNameOf(path) : path));
    const named = await this.findAmong(local, fileNameOf(first));
    if (named) return named;
    for (const extension of STAND_IN_EXTENSIONS) {
      const fileName = `${stemOf(first)}.${extension}`;
      const renamed = local.map((path) => path.replace(/[^\\/]*$/, () => fileName));
      const bytes = await this.findAmong(renamed, fileName);
      if (!bytes) continue;
      this.context.warn(`texture "${first}" is missing; "${fileName}" was used in its place`);
      return bytes;
    }
    return undefined;
  }

  private async convert([path = '']: string[], bytes?: Uint8Array): Promise<EncodedImage | undefined> {
    if (!bytes) return dropTexture(path, 'is missing', this.context);
    return toGltfImage({ name: stemOf(path), label: path, bytes }, this.context);
  }
}

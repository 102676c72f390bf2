import { isInputError } from '../../model/errors.js';
import type { EncodedImage, RgbaImage } from '../../model/material.js';
import { firstFound, isFound, likelierRefusal, type ReadContext, type Refusal, type Resolve } from '../format.js';
import { absenceOf, dropTexture, imageBudget, toGltfImage } from '../images/encode.js';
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
  private readonly budget = imageBudget();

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
    if (bytes) this.budget(bytes, name);
    return bytes && { name, mimeType: 'image/png', bytes };
  }

  private findAmong(paths: string[], fileName: string): ReturnType<Resolve> {
    const folders = [...TEXTURE_FOLDERS, `${stemOf(this.context.name)}.fbm`];
    const places = paths.flatMap((path) => (isRemote(path) ? [path, fileNameOf(path)] : [path]));
    return firstFound([...places, ...folders.map((folder) => `${folder}/${fileName}`)], this.context.resolve);
  }

  private async find(paths: string[]): ReturnType<Resolve> {
    const [first = ''] = paths;
    const named = await this.findAmong(paths, fileNameOf(first));
    if (isFound(named)) return named;
    let refusal = named;
    for (const extension of STAND_IN_EXTENSIONS) {
      const fileName = `${stemOf(first)}.${extension}`;
      const renamed = paths.map((path) => path.slice(0, path.length - fileNameOf(path).length) + fileName);
      const standIn = await this.findAmong(renamed, fileName);
      if (isFound(standIn)) {
        this.context.warn(`texture "${first}" ${absenceOf(named)}; "${fileName}" was used in its place`);
        return standIn;
      }
      refusal = likelierRefusal(refusal, standIn);
    }
    return refusal;
  }

  private async convert([path = '']: string[], bytes?: Uint8Array | Refusal): Promise<EncodedImage | undefined> {
    if (!isFound(bytes)) return dropTexture(path, absenceOf(bytes), this.context);
    return toGltfImage({ name: stemOf(path), label: path, bytes }, this.context, this.budget);
  }
}

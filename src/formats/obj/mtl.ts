import { isInputError } from '../../model/errors.js';
import type { Rgb } from '../../model/material.js';
import type { ClassicMap, ClassicMaterial, MapSlot } from '../classic/materials.js';
import type { Warn } from '../format.js';
import { besideFile } from '../paths.js';
import { Scanner } from '../scanner.js';

const COLORS = new Map<string, 'color' | 'specular' | 'emissive'>([
  ['kd', 'color'],
  ['ks', 'specular'],
  ['ke', 'emissive'],
]);
const NUMBERS = new Map<string, 'opacity' | 'shininess' | 'roughness' | 'metallic'>([
  ['d', 'opacity'],
  ['ns', 'shininess'],
  ['pr', 'roughness'],
  ['pm', 'metallic'],
]);
const MAPS = new Map<string, MapSlot>([
  ['map_kd', 'color'],
  ['map_d', 'opacity'],
  ['map_ke', 'emissive'],
  ['map_pr', 'roughness'],
  ['map_pm', 'metallic'],
  ['map_ao', 'occlusion'],
  ['norm', 'normal'],
  ['map_kn', 'normal'],
  ['map_bump', 'bump'],
  ['bump', 'bump'],
]);
/** An option before a map's file name: one that takes up to three numbers, or one that takes a word. */
const OPTION =
  /^-(?:(o|s|t|mm|bm|boost|texres)((?:\s+[-+]?[\d.,]+(?:e[-+]?\d+)?(?=\s)){1,3})|(blendu|blendv|cc|clamp|imfchan|type|colorspace)\s+(\S+))\s+/i;

export function unquote(text: string): string {
  return text.replace(/^"(.*)"$/, '$1');
}

/** What is left after the options is the path, which may hold spaces. */
function readMap(statement: string, library: string): { map: ClassicMap; strength?: number } {
  const options = new Map<string, string[]>();
  let rest = statement;
  for (let found = OPTION.exec(rest); found; found = OPTION.exec(rest)) {
    options.set((found[1] ?? found[3]).toLowerCase(), (found[2] ?? found[4]).trim().split(/\s+/));
    rest = rest.slice(found[0].length);
  }
  const numbers = (name: string): number[] =>
    (options.get(name) ?? []).map((word) => Number(word.replace(',', '.'))).filter(Number.isFinite);
  const [[scaleU = 1, scaleV = 1], [offsetU = 0, offsetV = 0]] = [numbers('s'), numbers('o')];
  const wrap = options.get('clamp')?.[0].toLowerCase() === 'on' ? 'clamp' : 'repeat';
  const spellings = [rest, rest.replace(/\s#.*/, '').trimEnd()].map(unquote);
  const paths = [...new Set(spellings.flatMap((path) => [besideFile(library, path), path]))];
  return {
    map: { paths, wrapU: wrap, wrapV: wrap, scale: [scaleU, scaleV], offset: [offsetU, offsetV] },
    strength: numbers('bm')[0],
  };
}

function readColor(scanner: Scanner): Rgb {
  const red = scanner.number('a colour');
  return scanner.hasMore() ? [red, scanner.number('a colour'), scanner.number('a colour')] : [red, red, red];
}

function readProperty(scanner: Scanner, keyword: string, material: ClassicMaterial, library: string, warn: Warn): void {
  const [color, number, slot] = [COLORS.get(keyword), NUMBERS.get(keyword), MAPS.get(keyword)];
  if (color) material[color] = readColor(scanner);
  else if (number) material[number] = scanner.number(keyword);
  // Exporters disagree on which way Tr counts, so d has the last word.
  else if (keyword === 'tr') material.opacity ??= 1 - scanner.number(keyword);
  else if (slot && scanner.hasMore()) {
    const { map, strength } = readMap(scanner.rest(), library);
    material.maps[slot] = map;
    if (slot === 'bump' || slot === 'normal') material.normalScale = strength;
  } else if (!slot && /^(map_(?!ka)|disp$|decal$|refl$)/.test(keyword)) {
    warn(`the ${keyword} maps of "${library}" were left out; glTF has no place for them`);
  }
}

/** The materials of an MTL file that lies at the path `library`. A line that cannot be read is a warning. */
export function parseMtl(bytes: Uint8Array, library: string, warn: Warn): ClassicMaterial[] {
  const materials: ClassicMaterial[] = [];
  for (
    const scanner = new Scanner(bytes, { comment: '#', joinsLines: true });
    scanner.seekContent();
    scanner.skipLine()
  ) {
    const [keyword, material] = [scanner.keyword(), materials.at(-1)];
    try {
      if (keyword === 'newmtl') materials.push({ name: scanner.rest(), maps: {} });
      else if (material) readProperty(scanner, keyword, material, library, warn);
    } catch (error) {
      if (!isInputError(error)) throw error;
      warn(`a value in "${library}" was skipped: ${error.message}`);
    }
  }
  return materials;
}

// A description as a stored file, which people edit by hand.
import * as z from 'zod/mini';
import { asChoice, readFields, refuseNewer } from '../../formats/fields.js';
import { decodeHead, parseJson } from '../../formats/text.js';
import { InputError } from '../../model/errors.js';
import { checkSeed } from './check.js';
import { COLORS, colorNamed, HAIR_COLORS, type Palette, SHADES, SKIN_COLORS } from './colors.js';
import { DESCRIPTION_SHAPE, DESCRIPTION_VERSION, type Description } from './shape.js';
import { wearable } from './wearable.js';

const FREE_TEXT = ['prompt', 'who.name'];
const NUMBER_FIELD = /^(version|seed|height|build\.\w+)$/;
const COLOR_FIELD = /\.(color|trim|second|eyeColor)$/;
const HEAD_BYTES = 65536;

/** Goes by the names of fields, so that a description with a fault in it is still told from a glTF file. */
export function isDescription(bytes: Uint8Array): boolean {
  const head = decodeHead(bytes, HEAD_BYTES);
  return /^\s*[{/`]/.test(head) && /"(who|build|hair)"\s*:/.test(head) && !/"(asset|accessors|meshes)"\s*:/.test(head);
}

/** The colour in a description's field. "Red" is one tone on a coat, another on hair, and a third on bare skin. */
export function colorIn(path: string, text: string, hide: unknown): string | undefined {
  const onSkin: Palette = hide === 'fur' ? HAIR_COLORS : hide === 'skin' ? SKIN_COLORS : {};
  return colorNamed(text, path === 'hair.color' ? HAIR_COLORS : path.startsWith('skin.') ? onSkin : {});
}

const OUTLINE = z.looseObject({
  version: z.optional(z.unknown()),
  skin: z.optional(z.unknown()),
  $schema: z.optional(z.unknown()),
});

/** Checks the fields of a description, from a file or from a caller. Colours may be names, and choices in any case. */
export function checkDescription(json: unknown): Description {
  const outline = OUTLINE.safeParse(json).data;
  if (!outline) throw new InputError('it is not a description; "rigwright describe" writes one to start from');
  const { $schema: _, ...fields } = outline;
  refuseNewer(fields, DESCRIPTION_VERSION);
  const hide = z.object({ hide: z.string() }).safeParse(fields.skin).data?.hide;
  const { description, refused } = wearable(
    readFields(DESCRIPTION_SHAPE, fields, (text, path) => {
      if (FREE_TEXT.includes(path)) return text;
      if (NUMBER_FIELD.test(path)) return /^\s*(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : text;
      if (COLOR_FIELD.test(path)) return colorIn(path, text, hide && asChoice(hide)) ?? text;
      return (path === 'bottom' || path === 'shoes') && asChoice(text) === 'none' ? null : asChoice(text);
    }),
  );
  checkSeed(description.seed);
  if (refused.length) throw new InputError(`${refused.join('; ')}; take it out`);
  return description;
}

/** Reads a description file. A fault in it is an `InputError` that names the field and its choices. */
export function parseDescription(bytes: Uint8Array): Description {
  return checkDescription(parseJson(bytes));
}

/** The published JSON Schema of description.json. */
export function descriptionSchema(): object {
  const schema = z.toJSONSchema(DESCRIPTION_SHAPE, {
    override: ({ jsonSchema }) => {
      if (!jsonSchema.pattern) return;
      delete jsonSchema.pattern;
      delete jsonSchema.type;
      jsonSchema.$ref = '#/$defs/color';
    },
  });
  const color = {
    anyOf: [
      { type: 'string', pattern: '^#([0-9a-fA-F]{3}){1,2}$' },
      { enum: Object.keys(COLORS) },
      { type: 'string', pattern: `^(${Object.keys(SHADES).join('|')}) [a-z ]+$` },
    ],
  };
  const properties = { $schema: { type: 'string' }, ...schema.properties };
  return { title: 'Rigwright character description', ...schema, properties, $defs: { color } };
}

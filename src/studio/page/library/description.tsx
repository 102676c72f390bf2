// A description as a form, which is drawn from its schema so that it never lacks a field.
import { Dices, Plus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import * as z from 'zod/mini';
import { DESCRIPTION_SHAPE, type Description } from '../../../generate/description/shape.js';
import { capitalised, quoted } from '../../../model/words.js';
import { attempt } from '../state/notices.js';
import { request } from '../state/server.js';
import { Button, NumberField, Section, Select, Slider, TextField } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';

export interface Described {
  description: Description;
  unused: string[];
}

/** As much of JSON Schema as a description uses. */
interface Schema {
  type?: string;
  enum?: string[];
  pattern?: string;
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
}

type Fields = Record<string, unknown>;

interface Props<Value> {
  name: string;
  schema: Schema;
  value: Value;
  onChange(value: unknown): void;
  isOptional?: boolean;
}

const { properties: PARTS = {} } = z.toJSONSchema(DESCRIPTION_SHAPE) as Schema;
const LABELS: Record<string, string> = {
  color: 'Colour',
  second: 'Second colour',
  eyeColor: 'Eye colour',
  top: 'A top',
  bottom: 'Trousers or a skirt',
  extras: 'An extra',
  marks: 'A mark',
  hide: 'Covering',
};
const NEW_COLOR = '#5b7fb5';

const labelOf = (name: string): string => LABELS[name] ?? capitalised(name.replaceAll('-', ' '));

export function describeWords(prompt: string, seed?: number): Promise<Described> {
  return request('POST', '/describe', { prompt, seed });
}

function Color({ name, value, onChange, isOptional }: Props<string | undefined>): JSX.Element {
  return (
    <span class="row tight">
      <input
        type="color"
        class={value ? undefined : 'unset'}
        aria-label={labelOf(name)}
        title={labelOf(name)}
        value={value ?? NEW_COLOR}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {isOptional && value && name !== 'trim' && (
        <Button kind="icon" icon={X} label={`No ${labelOf(name).toLowerCase()}`} onClick={() => onChange(undefined)} />
      )}
    </span>
  );
}

function Choice({
  name,
  schema,
  value,
  onChange,
  isOptional,
  isBare,
}: Props<unknown> & { isBare?: boolean }): JSX.Element {
  const choices = (schema.enum ?? []).map((each): [unknown, string] => [each, labelOf(each)]);
  const none: [unknown, string] = [undefined, isBare ? `${labelOf(name)}…` : 'None'];
  return (
    <Select
      {...{ value, onChange, isBare }}
      label={labelOf(name)}
      choices={isOptional ? [none, ...choices] : choices}
    />
  );
}

function Value(props: Props<unknown>): JSX.Element {
  const { name, schema, value, onChange } = props;
  const field = { label: labelOf(name), onChange };
  if (schema.enum) return <Choice {...props} />;
  if (schema.items) return <Many {...props} value={value as unknown[]} />;
  if (schema.type === 'string' && !schema.pattern) return <TextField {...field} value={String(value)} />;
  if (schema.maximum === 1) return <Slider {...field} value={Number(value)} />;
  if (schema.type === 'number')
    return (
      <NumberField {...field} value={Number(value)} min={schema.minimum} max={schema.maximum} step={0.01} unit="m" />
    );
  return (
    <div class="field">
      <span>{labelOf(name)}</span>
      <Color {...props} value={value as string | undefined} />
    </div>
  );
}

function fieldsOf({
  schema: { properties = {}, required = [] },
  value,
  onChange,
}: Omit<Props<Fields>, 'name'>): Props<unknown>[] {
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    value: value[name],
    isOptional: !required.includes(name),
    onChange: (to) => onChange({ ...value, [name]: to }),
  }));
}

/** A garment or a piece of gear: what it is and its colours, and under those its finish. */
function Worn(props: Props<Fields>): JSX.Element {
  const fields = fieldsOf(props);
  const isMain = ({ name, schema }: Props<unknown>): boolean => name === 'kind' || !schema.enum;
  const control = (field: Props<unknown>): JSX.Element =>
    field.schema.enum ? (
      <Choice key={field.name} {...field} isBare />
    ) : (
      <Color key={field.name} {...field} value={field.value as string | undefined} />
    );
  return (
    <div class="worn">
      <div class="row">{fields.filter(isMain).map(control)}</div>
      <div class="row even">{fields.filter((field) => !isMain(field)).map(control)}</div>
    </div>
  );
}

/** A list, of at most `most`. */
function Many({
  name,
  schema: { items = {} },
  value,
  onChange,
  most = Infinity,
}: Props<unknown[]> & { most?: number }): JSX.Element {
  const kinds = (items.enum ?? items.properties?.kind.enum ?? []).filter(
    (kind) => !value.some((own) => ((own as Fields).kind ?? own) === kind),
  );
  const add = (): void => onChange([...value, items.enum ? kinds[0] : { kind: kinds[0], color: NEW_COLOR }]);
  return (
    <>
      {value.map((item, at) => {
        const own = { name, schema: items, onChange: (to: unknown) => onChange(value.with(at, to)) };
        return (
          <div key={at} class="row item">
            {items.enum ? <Choice {...own} value={item} isBare /> : <Worn {...own} value={item as Fields} />}
            <Button kind="icon" icon={X} label="Remove" onClick={() => onChange(value.toSpliced(at, 1))} />
          </div>
        );
      })}
      {value.length < most && kinds.length > 0 && (
        <Button kind="quiet" icon={Plus} label={`Add ${labelOf(name).toLowerCase()}`} onClick={add} />
      )}
    </>
  );
}

function Part({ name, schema, value, onChange }: Props<unknown>): JSX.Element {
  if (schema.anyOf)
    return (
      <Many
        name={name}
        schema={{ items: schema.anyOf[0] }}
        most={1}
        value={value ? [value] : []}
        onChange={(list) => onChange((list as unknown[])[0] ?? null)}
      />
    );
  const fields = schema.properties
    ? fieldsOf({ schema, value: value as Fields, onChange })
    : [{ name, schema, value, onChange }];
  return (
    <>
      {fields.map((field) => (
        <Value key={field.name} {...field} />
      ))}
    </>
  );
}

/** Each section's title, and the parts of a description that it shows. */
const COLUMNS: Record<string, (keyof Description)[]>[] = [
  { Who: ['who', 'age', 'height'], Build: ['build'], Skin: ['skin'] },
  { Face: ['face'], Hair: ['hair'] },
  { Clothes: ['top', 'bottom', 'shoes'], Extras: ['extras'] },
];
const OF_ANIMALS = ['Who', 'Build', 'Skin'];

export function DescriptionDialog(props: {
  given: Described;
  /** Said beside the button that builds. */
  caution?: string;
  onBuild(description: Description): Promise<unknown>;
  onClose(): void;
}): JSX.Element {
  const { given, onBuild, onClose } = props;
  const [description, setDescription] = useState(given.description);
  const { prompt, seed, who } = description;
  const vary = async (): Promise<void> => setDescription((await describeWords(prompt ?? '', seed + 1)).description);
  const part = (name: keyof Description): JSX.Element => (
    <Part
      key={name}
      name={name}
      schema={PARTS[name]}
      value={description[name]}
      onChange={(to) => setDescription({ ...description, [name]: to })}
    />
  );
  const actions = (
    <>
      {prompt && (
        <Button
          icon={Dices}
          label="Another look"
          tip="Reads the words again, in place of your changes"
          onClick={() => attempt(vary)}
        />
      )}
      <span class="grow hint">
        {props.caution}
        {given.unused.length > 0 && <span class="bad">These words could not be used: {quoted(given.unused)}</span>}
      </span>
      <Button label="Cancel" onClick={onClose} />
      <Button kind="primary" label="Build" onClick={() => attempt(() => onBuild(description).then(onClose))} />
    </>
  );
  return (
    <Dialog isWide title={prompt ? `“${prompt}”` : who.name} onClose={onClose} actions={actions}>
      <div class="description">
        {COLUMNS.map((sections, column) => (
          <div key={column}>
            {Object.entries(sections).map(
              ([title, names]) =>
                (!who.animal || OF_ANIMALS.includes(title)) && (
                  <Section key={title} title={title}>
                    {names.map(part)}
                  </Section>
                ),
            )}
          </div>
        ))}
      </div>
    </Dialog>
  );
}

import { Reader, toCamelCase } from './channel.js';
import { init, requireInit, wasm } from './wasm.js';

export type FieldType =
  | { kind: 'boolean' | 'integer' | 'number' | 'text' | 'vector2' | 'vector3' | 'rotation' }
  | { kind: 'choice' | 'flags'; names: string[] }
  | { kind: 'optional' | 'list'; item: FieldType }
  | { kind: 'struct'; fields: Field[] };

/** One setting, as the library's field list describes it. */
export interface Field {
  name: string;
  /** Its name in TOML files. */
  key: string;
  unit: string;
  /** Empty unless `describe` was given the `meanings`. */
  meaning: string;
  /** Infinite where there is no limit, as is `max`. */
  min: number;
  max: number;
  excludesMin: boolean;
  excludesMax: boolean;
  /** The default. */
  value: unknown;
  type: FieldType;
}

/** The alternatives of C++'s `ValueRef`, in order. */
const kinds = [
  'boolean',
  'integer',
  'integer',
  'integer',
  'number',
  'number',
  'vector2',
  'vector3',
  'rotation',
  'vector3',
  'integer',
  'text',
  'choice',
  'flags',
  'struct',
  'list',
] as const;

function readType(reader: Reader, all: Field[]): FieldType {
  const kind = kinds[reader.number()];
  switch (kind) {
    case 'choice':
    case 'flags':
      return { kind, names: reader.list(() => reader.text()) };
    case 'struct':
      return { kind, fields: reader.list(() => readField(reader, all)) };
    case 'list':
      return { kind: reader.number() === 0 ? 'optional' : 'list', item: readType(reader, all) };
    default:
      return { kind };
  }
}

function readField(reader: Reader, all: Field[]): Field {
  const key = reader.text();
  const field = {
    name: toCamelCase(key),
    key,
    unit: reader.text(),
    meaning: reader.text(),
    min: reader.number(),
    max: reader.number(),
    excludesMin: reader.flag(),
    excludesMax: reader.flag(),
    value: reader.value(),
    type: readType(reader, all),
  };
  all.push(field);
  return field;
}

interface Catalogue {
  /** One for each generated type. */
  types: Field[];
  /** Every field at any depth, in a fixed order. */
  fields: Field[];
}

function catalogue(): Catalogue {
  requireInit();
  wasm.schema();
  const fields: Field[] = [];
  const root = readType(new Reader(), fields);
  return { types: root.kind === 'struct' ? root.fields : [], fields };
}

/** @internal For scripts/generate.js. The descriptions name settings as JavaScript spells them. */
export async function loadCatalogue(): Promise<Catalogue> {
  await init();
  const { types, fields } = catalogue();
  const names = new Map(fields.map((field) => [field.key, field.name]));
  for (const field of fields) field.meaning = field.meaning.replace(/\w+/g, (word) => names.get(word) ?? word);
  return { types, fields };
}

/**
 * The fields of one kind of settings, for a tuning panel or an editor.
 * @param meanings From `gambol/meanings`, which is a module of its own so that games need not download it.
 */
export function describe(
  name: `${'Character' | 'Orbit' | 'VolumeCamera' | 'Volume' | 'Clock' | 'Collider'}Settings`,
  meanings: readonly string[] = [],
): Field[] {
  const { types, fields } = catalogue();
  meanings.forEach((meaning, index) => (fields[index].meaning = meaning));
  const type = types.find((entry) => entry.name === name)?.type;
  if (type?.kind !== 'struct') throw new TypeError(`there are no settings named ${name}`);
  return type.fields;
}

// The settings as the tables of a preset for the native parkour game.

import { stringify } from 'smol-toml';
import { describe, type Field } from 'gambol';
import { meanings } from 'gambol/meanings';
import type { Game } from './game.js';

export type Values = Record<string, unknown>;

export interface Table {
  /** In the file. */
  key: string;
  title: string;
  fields: Field[];
  read(): Values;
  /** Throws if a value is refused. */
  write(values: Values): void;
}

const presetVersion = 1;
/** What only the package has. */
const notInPresets = ['moves', 'solid', 'filter', 'groups'];

export const wordsOf = (key: string) => key[0].toUpperCase() + key.slice(1).replaceAll('_', ' ');

export function tablesOf(game: Game): Table[] {
  const fieldsOf = (name: Parameters<typeof describe>[0]) =>
    describe(name, meanings).filter(({ key }) => !notInPresets.includes(key));
  const character = fieldsOf('CharacterSettings');
  const readHero = (): Values => game.hero.settings;
  const moves = character.flatMap(({ key, name, type }): Table[] =>
    type.kind !== 'struct'
      ? []
      : [
          {
            key: key === 'parkour' ? 'moves' : key,
            title: wordsOf(key),
            fields: type.fields,
            read: () => readHero()[name] as Values,
            write: (values) => game.tune({ [name]: values }),
          },
        ],
  );
  const own = character.filter(({ type }) => type.kind !== 'struct');
  return [
    { key: 'character', title: 'Character', fields: own, read: readHero, write: (values) => game.tune(values) },
    {
      key: 'camera',
      title: 'Camera',
      fields: fieldsOf('OrbitSettings'),
      read: () => game.orbit.settings,
      write: (values) => game.orbit.configure(values),
    },
    ...moves,
  ];
}

function tomlOf(type: Field['type'], value: unknown): unknown {
  switch (type.kind) {
    case 'optional':
      return value === null ? 'none' : tomlOf(type.item, value);
    case 'list':
      return (value as unknown[]).map((item) => tomlOf(type.item, item));
    case 'struct':
      return Object.fromEntries(
        type.fields.map((field) => [field.key, tomlOf(field.type, (value as Values)[field.name])]),
      );
    default:
      return value;
  }
}

export function presetOf(tables: Table[]): string {
  const entries = tables.map(({ key, fields, read }) => [key, tomlOf({ kind: 'struct', fields }, read())] as const);
  return stringify({ version: presetVersion, ...Object.fromEntries(entries) });
}

// Writes src/generated: the WebAssembly as a module, and the settings' types and descriptions from its field lists.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { gzipAsync } from '@gfx/zopfli';
import { runnerImport } from 'vite';

const pathOf = (/** @type {string} */ path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
/** @typedef {import('../src/schema.js').Field} Field */
/** @typedef {import('../src/schema.js').FieldType} FieldType */

/** @param {Field} field */
function rangeOf({ min, max, excludesMin, excludesMax }) {
  const ends = [
    Number.isFinite(min) && `${excludesMin ? 'above' : 'at least'} ${min}`,
    Number.isFinite(max) && `${excludesMax ? 'below' : 'at most'} ${max}`,
  ];
  return ends.filter(Boolean).join(', ');
}

/** @param {Field} field */
function commentOf(field) {
  const facts = [field.unit, rangeOf(field)].filter(Boolean).join('; ');
  const isTable = field.type.kind === 'struct';
  const lines = [field.meaning, facts && `(${facts})`, !isTable && `@default ${JSON.stringify(field.value)}`];
  return `/** ${lines.filter(Boolean).join(' ').replaceAll('*/', '* /')} */`;
}

const unionOf = (/** @type {string[]} */ names) => names.map((name) => `'${name}'`).join(' | ');

/** @type {(type: FieldType, indent: string) => string} */
function typeOf(type, indent) {
  switch (type.kind) {
    case 'boolean':
      return 'boolean';
    case 'integer':
    case 'number':
      return 'number';
    case 'text':
      return 'string';
    case 'vector2':
      return 'Vector2Value';
    case 'vector3':
      return 'Vector3Value';
    case 'rotation':
      return 'Degrees';
    case 'choice':
      return unionOf(type.names);
    case 'flags':
      return `readonly (${unionOf(type.names)} | number)[]`;
    case 'optional':
      return `${typeOf(type.item, indent)} | null`;
    case 'list':
      return `readonly (${typeOf(type.item, indent)})[]`;
    case 'struct': {
      const inner = `${indent}  `;
      const lines = type.fields.map((f) => `${inner}${commentOf(f)}\n${inner}${f.name}?: ${typeOf(f.type, inner)};\n`);
      return `{\n${lines.join('')}${indent}}`;
    }
  }
}

/** @param {Field} entry */
function declarationOf({ name, type }) {
  if (type.kind !== 'choice' && type.kind !== 'flags') {
    return `export interface ${name} ${typeOf(type, '')}\n`;
  }
  const list = `${name[0].toLowerCase()}${name.slice(1)}s`;
  return `export const ${list} = ${JSON.stringify(type.names)} as const;\nexport type ${name} = ${unionOf(type.names)};\n`;
}

rmSync(pathOf('dist'), { recursive: true, force: true });
mkdirSync(pathOf('src/generated'), { recursive: true });
copyFileSync(pathOf('../LICENSE'), pathOf('LICENSE'));

/** As text in a module, the WebAssembly needs nothing of a bundler or a server. */
function writeBinary(/** @type {Uint8Array} */ packed) {
  const text = Buffer.from(packed).toString('base64');
  writeFileSync(pathOf('src/generated/binary.ts'), `export const binary: string = '${text}';\n`);
}

// Only this build holds the descriptions. It is loaded once, and then the one that users download takes its place.
writeBinary(gzipSync(readFileSync(pathOf('../build/web/described.wasm')), { level: 1 }));
/** @type {{ module: typeof import('../src/schema.js') }} */
const { module: schema } = await runnerImport(pathOf('src/schema.ts'), { configFile: false });
const { types, fields } = await schema.loadCatalogue();
const imports = "import type { Degrees, Vector2Value, Vector3Value } from '../math.js';\n";
writeFileSync(pathOf('src/generated/settings.ts'), [imports, ...types.map(declarationOf)].join('\n'));
const meanings = JSON.stringify(fields.map((field) => field.meaning));
writeFileSync(
  pathOf('src/generated/meanings.ts'),
  `/** The description of every setting, to pass to \`describe\`. */\nexport const meanings: readonly string[] = ${meanings};\n`,
);

// Base64 alone would add a third to the download. Zopfli's gzip is a twentieth smaller than zlib's.
writeBinary(await gzipAsync(readFileSync(pathOf('../build/web/gambol.wasm')), { numiterations: 1 }));

// The tuning panel, made from the library's field lists.

import type { Field } from 'gambol';
import { byId, create, messageOf } from './dom.js';
import type { Game } from './game.js';
import { presetOf, tablesOf, wordsOf, type Values } from './preset.js';

/** A slider spans this many times its first value, within the field's range. The box beside it takes any. */
const sliderSpan = 3;

function numberInputs(
  field: Field,
  value: number | null,
  isWhole: boolean,
  set: (value: unknown) => void,
): HTMLElement[] {
  const span = sliderSpan * Math.abs(value ?? 0) || 1;
  const [min, max] = [Math.max(field.min, -span), Math.min(field.max, span)];
  const step = isWhole ? 1 : 10 ** Math.floor(Math.log10(span) - 2);
  const slider = create('input', {
    type: 'range',
    min: String(Math.ceil(min / step) * step),
    max: String(max),
    step: String(step),
    ariaLabel: `${wordsOf(field.key)}, slider`,
  });
  const box = create('input', { type: 'number', step: 'any', placeholder: 'none' });
  slider.value = box.value = String(value ?? '');
  slider.oninput = () => set(Number((box.value = slider.value)));
  box.onchange = () => set(box.value === '' ? null : Number((slider.value = box.value)));
  return [slider, box];
}

function select(options: unknown[], value: unknown, set: (value: unknown) => void): HTMLElement {
  const element = create('select', {}, ...options.map((option) => new Option(String(option ?? 'automatic'))));
  element.selectedIndex = options.indexOf(value);
  element.onchange = () => set(options[element.selectedIndex]);
  return element;
}

/** None for a list or a vector, which are for files. */
function inputsOf(field: Field, value: unknown, set: (value: unknown) => void): HTMLElement[] {
  const isOptional = field.type.kind === 'optional';
  const type = field.type.kind === 'optional' ? field.type.item : field.type;
  switch (type.kind) {
    case 'number':
    case 'integer':
      return numberInputs(field, value as number | null, type.kind === 'integer', set);
    case 'choice':
      return [select(isOptional ? [null, ...type.names] : type.names, value, set)];
    case 'boolean': {
      if (isOptional) return [select([null, true, false], value, set)];
      const box = create('input', { type: 'checkbox', checked: value === true });
      box.onchange = () => set(box.checked);
      return [box];
    }
    default:
      return [];
  }
}

function group(
  title: string,
  path: string,
  fields: Field[],
  values: Values,
  write: (values: Values) => void,
): HTMLDetailsElement {
  const rows = fields.flatMap((field): HTMLElement[] => {
    const id = `${path}.${field.key}`;
    if (field.type.kind === 'struct') {
      return [
        group(wordsOf(field.key), id, field.type.fields, values[field.name] as Values, (inner) =>
          write({ [field.name]: inner }),
        ),
      ];
    }
    const problem = create('p', { role: 'alert' });
    const inputs = inputsOf(field, values[field.name], (value) => {
      try {
        write({ [field.name]: value });
        problem.textContent = '';
      } catch (error) {
        problem.textContent = `${messageOf(error)}. The last good value holds.`;
      }
    });
    const main = inputs.at(-1);
    if (!main) return [];
    const label = create(
      'label',
      { htmlFor: (main.id = id) },
      `${wordsOf(field.key)} `,
      create('small', {}, field.unit),
    );
    return [create('div', { className: 'field', title: field.meaning }, label, ...inputs, problem)];
  });
  return create('details', {}, create('summary', {}, title), ...rows);
}

export function setUpPanel(game: Game): void {
  const tables = tablesOf(game);
  const [character, orbit] = [game.hero.settings, game.orbit.settings];
  const fill = () => {
    const groups = tables.map(({ title, key, fields, read, write }) => group(title, key, fields, read(), write));
    groups[0].open = true;
    byId('fields').replaceChildren(...groups);
  };
  fill();
  byId('defaults').onclick = () => {
    game.tune(character);
    game.orbit.configure(orbit);
    fill();
  };
  byId('export').onclick = () => {
    create('a', {
      href: `data:application/toml,${encodeURIComponent(presetOf(tables))}`,
      download: 'gambol-preset.toml',
    }).click();
  };
}

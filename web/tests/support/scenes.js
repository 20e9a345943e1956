import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { Character, init, World } from 'gambol';

await init();

export const dt = 1 / 60;
export const v = (x = 0, y = 0, z = 0) => ({ x, y, z });
/** Of a file in the project. */
export const pathOf = (/** @type {string} */ path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** @type {(actual: number, expected: number, tolerance: number) => void} */
export const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

/** @type {(world: World, min: number[], max: number[], options?: import('gambol').ColliderOptions) => number} */
export function addBlock(world, min, max, options) {
  const size = v(...max.map((end, axis) => end - min[axis]));
  return world.addCollider(
    { type: 'box', size },
    { position: v(...max.map((end, axis) => (end + min[axis]) / 2)), ...options },
  );
}

/** A character at the origin of a wide floor. @param {import('gambol').CharacterSettings} [settings] */
export function onFloor(settings) {
  const world = new World();
  addBlock(world, [-40, -1, -40], [40, 0, 40]);
  return { world, hero: new Character(world, settings) };
}

/**
 * Calls `before` ahead of each tick, and returns the events as "type", or for a move's as "type move".
 * @type {(hero: Character, ticks: number, before?: (tick: number) => void) => string[]}
 */
export function run(hero, ticks, before) {
  /** @type {string[]} */
  const events = [];
  hero.onEvent = ({ type, move }) => events.push(move === 'none' ? type : `${type} ${move}`);
  for (let tick = 0; tick < ticks; ++tick) {
    before?.(tick);
    hero.world.step(dt);
    hero.step(dt);
  }
  return events;
}

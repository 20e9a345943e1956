// The playground's course and preset, without a page.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runnerImport } from 'vite';
import { native, scratchFolder } from './support/native.js';
import { dt, near, pathOf } from './support/scenes.js';

const load = async (/** @type {string} */ name) =>
  (await runnerImport(pathOf(`web/playground/${name}.ts`), { configFile: false })).module;
const { Game } = /** @type {typeof import('../playground/game.js')} */ (await load('game'));
const { presetOf, tablesOf } = /** @type {typeof import('../playground/preset.js')} */ (await load('preset'));

/** Does as the tips say, with a player's inputs alone. @param {InstanceType<typeof Game>} game */
function pilot(game) {
  const { hero, world } = game;
  const { x, y, z } = hero.position;
  const within = (/** @type {number} */ from, /** @type {number} */ to) => z < from && z > to;
  const lane = within(-86, -103) ? 1.9 : 0;
  const isBeforeGap =
    hero.grounded && within(-141, -161) && !world.cast({ x, y: y + 1, z: z - 0.8 }, { x: 0, y: -2, z: 0 });
  hero.steer(
    { x: hero.climbing ? 0 : Math.max(-0.4, Math.min(2 * (lane - x), 0.4)), y: isBeforeGap ? 0 : 1 },
    game.orbit.heading,
  );
  hero.input.crouch = within(-11.5, -15);
  const leaps = within(-25.4, -26) || within(-93.4, -94) || within(-113.4, -114);
  hero.input.jump = (hero.grounded && leaps) || (hero.move === 'rope_swing' && z < -123.5);
  game.grabs = game.offer() === 'ride' || (game.offer() === 'swing' && within(-115.5, -120));
  hero.input.traverse = ['vault', 'mantle', 'climb'].includes(game.offer()) && !hero.climbing && z > -50;
}

test('the course can be run by its tips, with no fall', () => {
  const game = new Game();
  const moves = new Set();
  for (let tick = 0; tick < 90 / dt && game.hero.mode !== 'swimming'; ++tick) {
    pilot(game);
    game.step(dt);
    moves.add(game.hero.move);
    assert.ok(game.hero.position.y > -2, `it fell at z = ${game.hero.position.z}`);
  }
  assert.ok(game.isFinished && game.hero.mode === 'swimming', `it ended at z = ${game.hero.position.z}`);
  for (const move of ['vault', 'crouch_slide', 'mantle', 'climb', 'zip_line', 'wall_run', 'rope_swing'])
    assert.ok(moves.has(move), move);
});

test('a fall goes back to the last checkpoint', () => {
  const game = new Game();
  for (let tick = 0; tick < 2000 && game.checkpoint < 2; ++tick) {
    pilot(game);
    game.step(dt);
  }
  game.hero.input.move.set(1, 0, 0);
  for (let tick = 0; tick < 2000 && game.hero.position.z !== -18; ++tick) game.step(dt);
  assert.deepEqual({ ...game.hero.position }, { x: 0, y: 0, z: -18 });
});

test('the native parkour game plays by an exported preset', () => {
  const game = new Game();
  const path = join(scratchFolder(), 'preset.toml');
  game.tune({ walkSpeed: 1.25, sprintSpeed: 1.25, acceleration: 10000 });
  writeFileSync(path, presetOf(tablesOf(game)));
  near(native('autoplay', 'parkour', '--preset', path, '--time-limit', '1').readings.z, -1.25, 0.05);
});

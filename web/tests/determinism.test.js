import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { allMoves } from 'gambol';
import { addBlock, onFloor, pathOf, run } from './support/scenes.js';

const outputOf = (/** @type {string} */ program) =>
  String(execFileSync(process.execPath, [pathOf(`build/web/${program}.cjs`)]));

test('the WebAssembly gives the native table of pinned hashes', () => {
  assert.equal(outputOf('pinned_hashes'), '');
});

test('a character has the hash and the snapshot of a C++ ModeSet with the same moves', () => {
  const { world, hero } = onFloor({ moves: ['air_jump', 'parkour', 'dash'] });
  addBlock(world, [-10, 0, -4.15], [10, 1, -3.85]);
  hero.input.move.set(0.25, 0, -0.9);
  const events = run(hero, 240, (tick) =>
    Object.assign(hero.input, { jump: tick === 200 || tick === 220, traverse: tick === 70, dash: tick === 235 }),
  );
  for (const move of ['vault', 'air_jump', 'dash']) assert.ok(events.includes(`move_started ${move}`), move);
  assert.equal(`${hero.hash()} ${Buffer.from(hero.save()).toString('hex')}\n`, outputOf('server'));
});

test("the first release's native snapshot of a character opens", () => {
  const { hero } = onFloor();
  const before = hero.hash();
  hero.load(readFileSync(pathOf('tests/snapshot/version-1/character.snapshot')));
  assert.notEqual(hero.hash(), before);
  assert.equal(hero.height, Math.fround(1.8));
});

test('a run from any snapshot ends in a bit-identical state, and a damaged one changes nothing', () => {
  const { world, hero } = onFloor({ moves: allMoves });
  addBlock(world, [-10, 0, -30], [10, 3, -3]);
  const play = (/** @type {number} */ tick) => {
    hero.steer({ x: 0.2, y: 1 }, { x: 0, y: 0, z: 0, w: 1 });
    Object.assign(hero.input, { traverse: tick === 60, jump: tick % 97 === 0, dash: tick === 280 });
  };
  /** @type {Uint8Array[]} */
  const snapshots = [];
  assert.ok(run(hero, 300, (tick) => (snapshots.push(hero.save()), play(tick))).includes('entered_climb'));
  const end = hero.hash();
  for (let from = 0; from < 300; from += 13) {
    hero.load(snapshots[from]);
    run(hero, 300 - from, (tick) => play(from + tick));
    assert.equal(hero.hash(), end);
  }
  assert.throws(() => hero.load(snapshots[9].map((byte, at) => (at === 40 ? ~byte : byte))), /damaged/);
  assert.throws(() => hero.load(snapshots[9].subarray(0, 50)), { name: 'GambolError' });
  assert.equal(hero.hash(), end);
});

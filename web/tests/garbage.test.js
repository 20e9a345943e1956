import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { pathOf } from './support/scenes.js';

/** Bytes in a tick. Compiling in step with the script keeps the figure from depending on the machine's load. */
function garbageOf(/** @type {string} */ scene) {
  const flags = ['--no-concurrent-recompilation', '--min-semi-space-size=128', '--max-semi-space-size=128'];
  const { bytes, events } = JSON.parse(
    String(execFileSync(process.execPath, [...flags, pathOf('web/tests/support/garbage.js'), scene])),
  );
  assert.ok(events > 100);
  return bytes;
}

// The least that can be allocated is 12 bytes, and the measuring itself takes under one.
for (const scene of ['plain', 'three', 'rapier']) {
  test(`a tick of a ${scene} world makes no garbage`, () => {
    const bytes = garbageOf(scene);
    assert.ok(bytes >= 0 && bytes < 1, `${bytes} bytes`);
  });
}

test('one small object in each tick would be noticed', () => assert.ok(garbageOf('wasteful') > 12));

import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { pathOf } from './scenes.js';

const program = process.env.GAMBOL_PROGRAM ?? pathOf('build/release/gambol');

/** The JSON that the program prints. It throws if the program refused its input. */
export function native(/** @type {string[]} */ ...parameters) {
  if (!existsSync(program)) throw new Error(`${program} is not built; ./run test builds it`);
  const badInput = 2;
  const { status, stdout, stderr } = spawnSync(program, parameters, { encoding: 'utf8' });
  if (status === badInput) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** It is removed after the tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'gambol-'));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

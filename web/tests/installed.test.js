// The package as a user gets it: packed, and installed into a project that has nothing else.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import { build, createServer, preview } from 'vite';
import { launch, newPage } from './support/browser.js';
import { scratchFolder } from './support/native.js';
import { pathOf } from './support/scenes.js';

const root = scratchFolder();
const inProject = (/** @type {string} */ command, /** @type {string[]} */ ...parameters) =>
  String(execFileSync(command, parameters, { cwd: root }));
/** @type {(name: string, text: string) => void} */
const write = (name, text) => writeFileSync(join(root, name), text);
const copyExample = (/** @type {string} */ name) => copyFileSync(pathOf(`examples/web/${name}`), join(root, name));

/** Gives the project a package that is already here, so that no test needs the network. */
function lend(/** @type {string} */ name) {
  mkdirSync(dirname(join(root, 'node_modules', name)), { recursive: true });
  symlinkSync(pathOf(`web/node_modules/${name}`), join(root, 'node_modules', name));
}

write('package.json', '{ "type": "module" }');
const tarball = inProject('npm', 'pack', '--silent', pathOf('web')).trim();
inProject('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${tarball}`);

test('it runs in plain Node, without three.js', () => {
  copyExample('server.js');
  assert.match(inProject(process.execPath, 'server.js'), /^(jumped\nlanded\n){2}deterministic\n$/);
});

test("the README's example runs as it is", () => {
  write('readme.js', readFileSync(join(root, 'node_modules/gambol/README.md'), 'utf8').split(/```(?:js)?/)[1]);
  assert.match(inProject(process.execPath, 'readme.js'), /^walking -4[.]\d+\n$/);
});

test('it runs over Rapier', () => {
  lend('@dimforge/rapier3d-compat');
  copyExample('rapier.js');
  assert.equal(inProject(process.execPath, 'rapier.js'), 'pushed\n');
});

test('its types know each setting, with its meaning', () => {
  lend('@types/three');
  write(
    'game.ts',
    `
    import * as THREE from 'three';
    import { Character, OrbitCamera } from 'gambol';
    import { SceneWorld } from 'gambol/three';
    export * from 'gambol/controls';
    export * from 'gambol/rapier';
    const world = new SceneWorld();
    const hero = new Character(world, { moves: ['dash'], dash: { distance: 2 }, constraintPlane: new THREE.Vector3() });
    hero.place(new THREE.Mesh());
    new OrbitCamera(world).update(hero.position, hero.settings.dash.duration, new THREE.OrthographicCamera());
    // @ts-expect-error
    hero.configure({ walkSped: 1 });
    // @ts-expect-error
    hero.configure({ facing: 'north' });
    // @ts-expect-error
    hero.position.x = 1;`,
  );
  const flags = ['--noEmit', '--strict', '--skipDefaultLibCheck', '--module', 'nodenext'];
  inProject(pathOf('web/node_modules/.bin/tsc'), ...flags, 'game.ts');
  const types = readFileSync(join(root, 'node_modules/gambol/dist/generated/settings.d.ts'), 'utf8');
  assert.match(types, /\/\*\* [A-Z][^*]+\. \(m\/s; at least 0, at most \d+\) @default 4 \*\/\s+walkSpeed\?: number;/);
});

test('the descriptions are in a module of their own, and not in the WebAssembly', async () => {
  const load = (/** @type {string} */ path) => import(join(root, 'node_modules/gambol/dist', path));
  const [{ describe, init }, { meanings }, { binary }] = await Promise.all(
    ['index.js', 'generated/meanings.js', 'generated/binary.js'].map(load),
  );
  await init();
  /** @type {import('gambol').Field[]} */
  const fields = describe('CharacterSettings', meanings);
  const types = readFileSync(join(root, 'node_modules/gambol/dist/generated/settings.d.ts'), 'utf8');
  const code = gunzipSync(Buffer.from(binary, 'base64'));
  for (const { name, meaning } of fields) {
    const comment = types
      .slice(0, types.indexOf(`\n    ${name}?:`))
      .split('\n')
      .at(-1);
    assert.ok(meaning !== '' && comment?.includes(meaning), `${name}: ${meaning}`);
  }
  assert.ok(code.includes('walk_speed'));
  for (const meaning of meanings) assert.ok(meaning === '' || !code.includes(meaning), meaning);
});

test('all of it, bundled and gzipped, is within its budget', async (context) => {
  write('all.js', ['', '/controls', '/rapier', '/three'].map((entry) => `export * from 'gambol${entry}';`).join('\n'));
  const lib = { entry: 'all.js', formats: /** @type {['es']} */ (['es']), fileName: 'all' };
  await build({
    root,
    logLevel: 'error',
    build: { lib, rolldownOptions: { external: 'three', output: { minify: true } } },
  });
  const size = gzipSync(readFileSync(join(root, 'dist/all.js')), { level: 9 }).length;
  context.diagnostic(`${size} bytes`);
  assert.ok(size < 320_000, `${size} bytes`);
});

test('in a Vite project with no set-up, twenty lines walk round a glTF, served or built', async () => {
  const lines = readFileSync(pathOf('examples/web/walk.js'), 'utf8')
    .split(/\/\/ \[\/?walk\]/)[1]
    .trim()
    .split('\n');
  assert.ok(lines.length <= 20);
  lend('three');
  copyExample('walk.js');
  write('index.html', '<!doctype html><body><script type="module" src="walk.js"></script>');
  mkdirSync(join(root, 'public'));
  copyFileSync(pathOf('assets/levels/first_room.gltf'), join(root, 'public/level.gltf'));

  const browser = await launch();
  const options = { root, logLevel: /** @type {const} */ ('error'), server: { port: 0 }, preview: { port: 0 } };
  await build(options);
  for (const server of [await (await createServer(options)).listen(), await preview(options)]) {
    try {
      const { page, errors } = await newPage(browser, { viewport: { width: 160, height: 120 } });
      await page.goto(server.resolvedUrls?.local[0] ?? '');
      await page.waitForFunction('window.player?.character.grounded');
      await page.evaluate(`window.start = player.body.position.clone(); window.calls = new Set();
        player.onStep = () => calls.add('onStep');
        player.animator = { step: () => calls.add('step'), draw: () => calls.add('draw') }; 0`);
      await page.keyboard.down('w');
      await page.waitForFunction('player.character.grounded && player.body.position.z < start.z - 1');
      assert.ok(await page.evaluate('calls.size === 3 && player.camera.position.z > player.body.position.z'));
      assert.deepEqual(errors, []);
      await page.close();
    } finally {
      await server.close();
    }
  }
});

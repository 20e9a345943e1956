// The playground's static files in Chromium, driven by real key, mouse, touch and drag events.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { parse } from 'smol-toml';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { build, preview } from 'vite';
import { launch, newPage } from './support/browser.js';
import { makeHumanoid } from './support/humanoid.js';
import { scratchFolder } from './support/native.js';
import { pathOf } from './support/scenes.js';

const folder = scratchFolder();
const outDir = join(folder, 'site');
await build({ root: pathOf('web/playground'), logLevel: 'error', build: { outDir } });
// It is served from below the root, as a project's pages often are.
const server = await preview({
  root: folder,
  configFile: false,
  base: '/gambol/',
  build: { outDir },
  preview: { port: 0 },
});
after(() => server.close());
const browser = await launch();

/** @param {import('playwright-core').BrowserContextOptions} [options] @param {string} [script] Runs before the page. */
async function open(options, script = '', query = '?quality=low') {
  const { page, errors } = await newPage(browser, options);
  await page.addInitScript(script);
  await page.goto(`${server.resolvedUrls?.local[0]}${query}`);
  const until = (/** @type {string} */ condition) => page.waitForFunction(`window.game && (${condition})`);
  const close = async () => {
    await page.close();
    assert.deepEqual(errors, []);
  };
  return { page, until, close, devices: await page.context().newCDPSession(page) };
}

/** Notes each event of the character's in `seen`. */
const listen = 'window.seen = []; game.hero.onEvent = (event) => seen.push(`${event.type} ${event.move}`); 0';

/** three.js's exporter reads its blobs by this, which Node lacks. */
class FileReader {
  onloadend = () => {};
  async readAsArrayBuffer(/** @type {Blob} */ blob) {
    Object.assign(this, { result: await blob.arrayBuffer() }).onloadend();
  }
}

test('keys run and vault, the mouse looks, and the tools work', async () => {
  const { page, until, close } = await open();
  await until('game.hero.grounded');
  await page.evaluate(listen);
  await page.getByRole('button', { name: 'Run the course' }).click();
  assert.ok(await page.locator('#touch').isHidden());
  await page.keyboard.down('w');
  await page.locator('#prompt', { hasText: 'vault' }).waitFor();
  await page.keyboard.press('f');
  await until('seen.includes("move_finished vault") && game.checkpoint > 0');
  await page.keyboard.up('w');
  await page.getByRole('button', { name: 'Restart' }).click();
  await page.keyboard.press('Space');
  await until('seen.includes("jumped none") && game.checkpoint === 0');

  await page.getByRole('button', { name: 'Debug' }).click();
  await until('view.debugLines.geometry.drawRange.count > 20 && view.debugLines.visible');
  await page.locator('#readout', { hasText: 'walking' }).waitFor();

  await page.getByRole('button', { name: 'Tune' }).click();
  await page.mouse.move(40, 250);
  await page.mouse.down();
  await page.mouse.move(160, 250, { steps: 2 });
  await page.mouse.up();
  await until('Math.abs(2 * Math.asin(game.orbit.heading.y) + 0.3) < 0.001');

  const speed = page.locator('[id="character.walk_speed"]');
  for (const text of ['2.5', '-3']) {
    await speed.fill(text);
    await speed.press('Enter');
  }
  await page.getByText('walkSpeed must be at least 0, but is -3').waitFor();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export preset' }).click(),
  ]);
  const preset = /** @type {Record<string, Record<string, unknown>>} */ (
    parse(readFileSync(await download.path(), 'utf8'))
  );
  assert.deepEqual([preset.character.walk_speed, preset.moves.catch_ledges, preset.camera.distance], [2.5, true, 4.2]);

  await page.getByRole('button', { name: 'Tune' }).click();
  await page.mouse.click(40, 250);
  await until('document.pointerLockElement?.id === "view"');
  await close();
});

test('a level and a character are loaded, and a bad file is explained and changes nothing', async () => {
  const { page, until, close, devices } = await open();
  await until('game.hero.grounded');
  Object.assign(globalThis, { FileReader });
  const glb = Buffer.from(
    /** @type {ArrayBuffer} */ (await new GLTFExporter().parseAsync(makeHumanoid().model, { binary: true })),
  );
  const room = readFileSync(pathOf('assets/levels/first_room.gltf'), 'utf8');
  /** @type {[string, string, string | Buffer, string][]} */
  const badFiles = [
    ['level', '<b>notes.glb', 'Remember the milk', '<b>notes.glb cannot be used as a level: it is not a glTF file'],
    ['level', 'half.glb', glb.subarray(0, 200), 'it is cut short'],
    ['level', 'apart.gltf', room.replace(/"data:[^"]+"/, '"room.bin"'), 'it needs room.bin'],
    ['level', 'body.glb', glb, 'no floor with room'],
    ['character', 'room.gltf', room, 'has no bones'],
  ];
  for (const [kind, name, content, reason] of badFiles) {
    await page.setInputFiles(`#${kind}-file`, { name, mimeType: 'model/gltf-binary', buffer: Buffer.from(content) });
    await page.locator('#message', { hasText: reason }).waitFor();
  }
  await until('game.isOwnCourse && game.hero.grounded');

  /** @type {(x: number, name: string, content: string | Buffer) => Promise<void>} */
  const drop = async (x, name, content) => {
    writeFileSync(join(folder, name), content);
    const data = { items: [], files: [join(folder, name)], dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (['dragEnter', 'dragOver', 'dragOver', 'drop']))
      await devices.send('Input.dispatchDragEvent', { type, x, y: 200, data });
  };
  await drop(100, 'room.gltf', `\ufeff${room.replaceAll('\n', '\r\n')}`);
  await until('!game.isOwnCourse && game.hero.grounded && game.level.bounds.min.z > -50');
  await drop(500, 'body.glb', glb);
  await until('game.animator.object.getObjectByName("mixamorigHips")');
  assert.ok(await page.locator('#message').isHidden());
  await close();
});

test('on a phone, two thumbs move and look at once, and a button jumps', async () => {
  const { page, until, close, devices } = await open({
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
  });
  await until('game.hero.grounded');
  await page.evaluate(listen);
  assert.ok(await page.evaluate('document.querySelector("nav").getBoundingClientRect().right <= 360'));
  await page.getByRole('button', { name: 'Run the course' }).tap();
  /** @type {(type: 'touchStart' | 'touchMove' | 'touchEnd', ...points: number[][]) => Promise<unknown>} */
  const touch = (type, ...points) =>
    devices.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  await touch('touchStart', [80, 500], [300, 300]);
  await touch('touchMove', [80, 450], [270, 300]);
  await until('game.hero.position.z < 3 && game.orbit.heading.y > 0.08');
  await touch('touchEnd');
  await until('game.hero.velocity.z === 0');
  await page.getByRole('button', { name: 'Jump' }).tap();
  await until('seen.includes("jumped none")');
  await close();
});

test("a gamepad's sticks and buttons work", async () => {
  // Chromium cannot be sent a gamepad's events.
  const script = `window.pad = { mapping: 'standard', axes: [0.1, 0, 0, 0], buttons: [{ pressed: false }] };
    navigator.getGamepads = () => [null, pad];`;
  const { page, until, close } = await open({ viewport: { width: 200, height: 150 } }, script);
  await until('game.hero.grounded');
  assert.equal(await page.evaluate('game.hero.position.x'), 0, 'a stick at rest is in its dead zone');
  await page.evaluate(`${listen}; pad.axes = [0, -0.6, 0.3, 0]; pad.buttons[0].pressed = true`);
  await until('seen.includes("jumped none") && game.hero.position.z < 3.5 && game.orbit.heading.y < -0.05');
  await close();
});

test('at three frames a second the quality drops, and the game keeps real time', async () => {
  // Only the page's own callback takes the time, and so counts as a frame.
  const script = `const request = requestAnimationFrame; let frames = 0;
    window.requestAnimationFrame = (draw) => request(() => draw((frames += draw.length) * 1000 / 3));`;
  const { page, until, close } = await open({ viewport: { width: 200, height: 150 } }, script, '');
  await until('view.quality === "low"');
  assert.ok(Math.abs(Number(await page.evaluate('game.clock.elapsed')) - 1 / 3) < 1e-3);
  await close();
});

test('without WebGL it says so', async () => {
  const { page, close } = await open({}, 'HTMLCanvasElement.prototype.getContext = () => null');
  await page.locator('#message', { hasText: 'needs WebGL 2' }).waitFor();
  assert.ok(await page.locator('#about').isHidden());
  await close();
});

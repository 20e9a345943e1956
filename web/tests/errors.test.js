import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { Euler } from 'three';
import { Character, describe, FixedClock, OrbitCamera, VolumeCamera } from 'gambol';
import { dt, onFloor, pathOf, run, v } from './support/scenes.js';

/** @type {Record<string, unknown>} */
const cycle = {};
cycle.dash = cycle;

/** @type {[unknown, string, RegExp][]} */
const badSettings = [
  [{ walkSpeed: -1 }, 'walkSpeed', /^Character: walkSpeed must be at least 0, but is -1$/],
  [{ walkSpeed: NaN }, 'walkSpeed', /must be finite/],
  [{ walkSpeed: '4' }, 'walkSpeed', /must be a number, but is "4"/],
  [{ walkSped: 4 }, 'walkSped', /did you mean "walkSpeed"\?/],
  [{ height: 0.1 }, 'height', /twice/],
  [{ maxSlides: 1.5 }, 'maxSlides', /whole number/],
  [{ airJump: { speedShare: -0.1 } }, 'airJump.speedShare', /but is -0.1$/],
  [{ moves: ['wallrun'] }, 'moves', /did you mean "wall_run"\?/],
  [{ part: [{ radius: 1 }, { radius: 0 }] }, 'part[1].radius', /must be above 0/],
  [{ constraintPlane: [1, 0] }, 'constraintPlane', /list of 3 numbers/],
  [{ constraintPlane: new Euler() }, 'constraintPlane', /Euler/],
  [{ mass: () => 1 }, 'mass', /not plain data/],
];

test('a bad setting throws an error that names it, and changes nothing', () => {
  const { world, hero } = onFloor();
  const before = hero.settings;
  for (const [settings, field, message] of badSettings) {
    const given = { gravity: 1, .../** @type {object} */ (settings) };
    assert.throws(() => hero.configure(given), { name: 'GambolError', field, message });
    assert.throws(() => new Character(world, given), { field });
  }
  assert.throws(() => hero.configure(cycle), /not plain data/);
  assert.deepEqual(hero.settings, before);
  assert.equal(new Character(world).body, -2, 'those that were refused have left nothing behind');
  assert.throws(() => new OrbitCamera(world, { lens: { fov: 200 } }), { field: 'lens.fov' });
  assert.throws(() => new FixedClock({ rate: 0 }), { field: 'rate' });
  assert.throws(() => world.addVolume({ size: [0, 1, 1] }), { field: 'size' });
});

test('settings read back as they were given, and as they are described', () => {
  const { world, hero } = onFloor({
    radius: 0.35,
    stayUpright: true,
    constraintPlane: v(0, 0, 1),
    ladder: { tags: ['grab', 40] },
  });
  const { radius, stayUpright, constraintPlane, ladder } = hero.settings;
  assert.deepEqual([radius, stayUpright, constraintPlane, ladder.tags], [0.35, true, [0, 0, 1], ['grab', 40]]);
  assert.deepEqual(new Character(world, hero.settings).settings, hero.settings);
  hero.configure({ stayUpright: null, radius: undefined });
  assert.deepEqual([hero.settings.stayUpright, hero.settings.radius], [null, 0.35]);
  const defaults = Object.fromEntries(describe('CharacterSettings').map((field) => [field.name, field.value]));
  assert.deepEqual(new Character(world).settings, defaults);
});

test('bad shapes, poses and times are refused', () => {
  const { world, hero } = onFloor();
  const vertices = [0, 0, 0, 1, 0, 0, 0, 0, 1];
  assert.throws(() => world.addCollider({ type: 'sphere', radius: -1 }), { field: 'shape.radius' });
  assert.throws(() => world.addCollider({ type: 'mesh', vertices, indices: [0, 1, 3] }), {
    field: 'shape.triangles[0]',
  });
  assert.throws(() => world.addCollider({ type: 'mesh', vertices, indices: [0, 1, -1] }), {
    field: 'shape.indices[2]',
  });
  assert.throws(() => world.addCollider({ type: 'convex', points: [1, 2] }), /groups of 3/);
  assert.throws(() => world.addCollider({ type: 'heightField', side: 3, spacing: 1, heights: [0] }), /heights/);
  assert.throws(() => world.moveCollider(1, v(NaN)), /not valid/);
  assert.throws(() => world.moveCollider(9, v()), /gone/);
  assert.throws(() => hero.teleport(v(0, Infinity)), /finite/);
  assert.throws(() => hero.step(NaN), { field: 'dt' });
  assert.throws(() => Object.assign(hero.input, { jmup: true }), TypeError);
  hero.input.move.set(NaN, 0, 0);
  run(hero, 5);
  assert.ok(hero.grounded && hero.position.x === 0);
});

test('use after dispose throws, also of what a disposed world held', () => {
  const { world, hero } = onFloor();
  const [orbit, directed, clock] = [new OrbitCamera(world), new VolumeCamera(world), new FixedClock()];
  for (const resource of [world, clock, world]) resource.dispose();
  const uses = [
    () => world.step(dt),
    () => world.cast(v(), v(1)),
    () => world.removeCollider(1),
    () => world.characterOf(hero.body),
    () => new Character(world),
    () => hero.step(dt),
    () => hero.save(),
    () => hero.settings,
    () => hero.configure({}),
    () => hero.teleport(v()),
    () => orbit.update(v(), dt),
    () => directed.reset(),
    () => clock.tick(0),
  ];
  for (const use of uses) assert.throws(use, { name: 'GambolError', message: /has been disposed of/ }, String(use));
});

test('an event handler may dispose of the world', () => {
  const { world, hero } = onFloor();
  run(hero, 5);
  hero.onEvent = () => world.dispose();
  hero.input.jump = hero.input.crouch = true;
  hero.step(dt);
  assert.ok(hero.disposed);
});

test('use before init says so', () => {
  const script = "import { World } from 'gambol'; try { new World(); } catch (error) { console.log(error.message); }";
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: pathOf('web') });
  assert.match(String(output), /await init\(\)/);
});

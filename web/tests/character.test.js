import assert from 'node:assert/strict';
import { test } from 'node:test';
import { allMoves, Character, FixedClock } from 'gambol';
import { addBlock, dt, near, onFloor, run, v } from './support/scenes.js';

test('it walks at its speed, up a step, and stops at a wall', () => {
  const { world, hero } = onFloor({ walkSpeed: 3 });
  const step = addBlock(world, [-5, 0, -10], [5, 0.3, -4]);
  addBlock(world, [-5, 0, -11], [5, 4, -10]);
  hero.input.move.set(0, 0, -1);
  run(hero, 60);
  near(hero.velocity.z, -3, 1e-4);
  run(hero, 240);
  near(hero.position.z, -9.69, 0.002);
  near(hero.position.y, 0.31, 0.002);
  assert.deepEqual([hero.ground, hero.grounded, hero.groundNormal.y], [step, true, 1]);
});

test('a press acts in one step, however many follow', () => {
  const { hero } = onFloor();
  run(hero, 5);
  hero.input.jump = true;
  assert.deepEqual(run(hero, 200), ['jumped', 'landed']);
  hero.input.knockBack.set(3, 0, 0);
  run(hero, 100);
  near(hero.position.x, 0.22, 0.05);
});

/** @type {Record<string, (scene: ReturnType<typeof onFloor>) => (tick: number) => void>} */
const scripts = {
  dash:
    ({ hero }) =>
    (tick) =>
      (hero.input.dash = tick === 10),
  air_jump:
    ({ hero }) =>
    (tick) =>
      (hero.input.jump = tick === 10 || tick === 30),
  crouch_slide:
    ({ hero }) =>
    (tick) =>
      (hero.input.crouch = tick > 40),
  vault: ({ world, hero }) => {
    addBlock(world, [-3, 0, -4.3], [3, 1, -4]);
    return () => (hero.input.traverse = hero.offer() === 'vault');
  },
  mantle: ({ world, hero }) => {
    addBlock(world, [-3, 0, -20], [3, 1.4, -4]);
    return () => (hero.input.traverse = hero.offer() === 'mantle');
  },
  climb: ({ world, hero }) => {
    addBlock(world, [-3, 0, -20], [3, 9, -4]);
    return () => (hero.input.traverse = hero.offer() === 'climb');
  },
  ladder: ({ world }) => {
    addBlock(world, [-0.5, 0, -4.2], [0.5, 9, -4], { tags: ['climb'] });
    return () => {};
  },
  wall_run: ({ world, hero }) => {
    addBlock(world, [0.35, 0, -30], [1, 9, -1]);
    return (tick) => {
      hero.input.move.set(0.3, 0, -0.95);
      hero.input.jump = tick === 60;
    };
  },
  zip_line:
    ({ hero }) =>
    () =>
      (hero.input.cable = { from: v(0, 2.6, -1), to: v(0, 2.5, -30) }),
  rope_swing:
    ({ hero }) =>
    (tick) => {
      hero.input.jump = tick === 20;
      hero.input.hook = tick === 45 ? v(0, 7, -3) : null;
    },
};

for (const [move, script] of Object.entries(scripts)) {
  test(`it makes the move ${move}, and only if it is given its moves`, () => {
    for (const moves of [allMoves, []]) {
      const scene = onFloor({ moves });
      scene.hero.input.move.set(0, 0, -1);
      const play = script(scene);
      const seen = new Set();
      const events = run(scene.hero, 120, (tick) => (seen.add(scene.hero.move), play(tick)));
      assert.equal(events.includes(`move_started ${move}`), moves.length > 0, events.join());
      // A jump is over in the step that it starts.
      assert.equal(seen.has(move), moves.length > 0 && move !== 'air_jump');
    }
  });
}

test('a stick steers by the view on the ground, and up the wall in a climb', () => {
  const { world, hero } = onFloor({ moves: ['parkour'] });
  addBlock(world, [-10, 0, -5], [-2, 20, 5]);
  const toLeft = { ...v(0, Math.SQRT1_2), w: Math.SQRT1_2 };
  run(hero, 200, () => {
    hero.steer({ x: 0, y: 1 }, toLeft);
    hero.input.traverse = hero.offer() === 'climb';
  });
  assert.ok(hero.climbing && hero.position.y > 1);
  near(hero.wallNormal.x, 1, 1e-3);
  hero.configure({ moves: [] });
  run(hero, 120);
  assert.ok(hero.grounded && !hero.climbing);
});

test('it swims in water, and notices triggers', () => {
  const { world, hero } = onFloor();
  addBlock(world, [-5, 0, -30], [5, 3, -3], { tags: ['water'] });
  addBlock(world, [-5, 0, -2], [5, 3, -1], { tags: ['trigger'] });
  hero.input.move.set(0, 0, -1);
  assert.deepEqual(run(hero, 120).slice(0, 3), ['entered_trigger', 'left_trigger', 'entered_water']);
  assert.equal(hero.mode, 'swimming');
});

test('the wings of a body of parts stop its turn, and cannot unfold into a wall', () => {
  const { world, hero } = onFloor();
  addBlock(world, [1, 0, -9], [2, 9, 9]);
  addBlock(world, [-2, 0, -9], [-1, 9, 9]);
  hero.setParts({ part: [{ name: 'hull', radius: 0.25, length: 4, rotation: [90, 0, 0] }] });
  hero.teleport(v(0, 4, 0));
  hero.input.mode = 'flying';
  hero.input.turn = v(0, 2, 0);
  assert.ok(run(hero, 60).includes('turn_blocked'));
  near(2 * Math.asin(hero.quaternion.y), Math.asin(0.74 / 1.75), 0.01);
  assert.throws(() => hero.setParts({ part: [{ radius: 1.5 }] }), /part\[0\]/);
  assert.equal(hero.settings.part[0].radius, 0.25);
});

test('a moved collider carries it, and stops when it is no longer moved', () => {
  const { world, hero } = onFloor();
  const lift = addBlock(world, [-1, 1, -1], [1, 2, 1]);
  hero.teleport(v(0, 2.01, 0));
  run(hero, 5);
  run(hero, 60, (tick) => world.moveCollider(lift, v((tick + 1) * dt, 1.5, 0)));
  run(hero, 60);
  near(hero.position.x, 1, 1e-3);
  world.teleportCollider(lift, v(20, 1.5, 0));
  run(hero, 60);
  near(hero.position.x, 1, 1e-3);
  near(hero.position.y, 0.01, 1e-3);
});

test('a surface can be changed, and a layer filtered', () => {
  const { world, hero } = onFloor({ filter: { layers: 1 } });
  addBlock(world, [1, 0, -5], [2, 3, 5], { layer: 3 });
  world.setSurface(1, { surfaceVelocity: [2, 0, 0] });
  run(hero, 120);
  near(hero.position.x, 4, 0.3);
  near(world.cast(v(0, 1, 0), v(10, 0, 0))?.point.x ?? 0, 1, 1e-5);
  near(world.cast(v(0, 1, 0), v(10, 0, 0), { radius: 0.5 })?.fraction ?? 0, 0.05, 1e-3);
  assert.equal(world.cast(v(0, 1, 0), v(10, 0, 0), { layers: 1 }), null);
});

test('a solid character blocks others and rays until it is disposed of', () => {
  const { world, hero } = onFloor({ solid: true });
  const other = new Character(world, { solid: true, mass: 10000 });
  other.teleport(v(0, 0.01, -2));
  hero.input.move.set(0, 0, -0.5);
  run(hero, 120);
  assert.ok(hero.position.z > -1.6);
  assert.equal(world.characterOf(world.cast(v(5, 1, -2), v(-10, 0, 0))?.body ?? 0), other);
  other.dispose();
  run(hero, 60);
  assert.ok(hero.position.z < -3);
});

test('a layered move adds to its motion, and can be cancelled', () => {
  const { hero } = onFloor();
  hero.addMove({ id: 7, velocity: [2, 0, 0], duration: 5 });
  run(hero, 30);
  assert.ok(hero.cancelMove(7));
  run(hero, 30);
  near(hero.position.x, 1, 0.05);
});

test('frames of any length give fixed steps, and it is drawn between them', () => {
  const { hero } = onFloor({ acceleration: 10000 });
  const clock = new FixedClock({ rate: 50 });
  assert.deepEqual([clock.tick(5000), clock.tick(5070)], [0, 3]);
  near(clock.blend, 0.5, 1e-4);
  hero.input.move.set(1, 0, 0);
  run(hero, 10);
  let drawn = NaN;
  hero.place({ position: { copy: ({ x }) => (drawn = x) }, quaternion: { copy: () => {} } }, clock.blend);
  near(drawn, hero.position.x - 2 * dt, 1e-4);
});

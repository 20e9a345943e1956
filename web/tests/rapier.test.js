import assert from 'node:assert/strict';
import { test } from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import { Character } from 'gambol';
import { RapierWorld } from 'gambol/rapier';
import { near, run, v } from './support/scenes.js';

await RAPIER.init();
const { ColliderDesc, RigidBodyDesc } = RAPIER;

/**
 * @param {import('gambol').CharacterSettings} [settings]
 * @param {import('gambol/rapier').RapierOptions<RAPIER.Collider>} [options]
 */
function onFloor(settings, options) {
  const physics = new RAPIER.World(v(0, -9.81, 0));
  const floor = physics.createCollider(ColliderDesc.cuboid(40, 0.5, 40).setTranslation(0, -0.5, 0));
  const world = new RapierWorld(physics, options);
  const hero = new Character(world, settings);
  /** @type {(ticks: number, before?: (tick: number) => void) => string[]} */
  const play = (ticks, before) => run(hero, ticks, (tick) => (before?.(tick), physics.step()));
  return { physics, floor, world, hero, play };
}

const tilt = { x: 0.1, y: 0.3, z: 0.2, w: Math.sqrt(0.86) };
const points = new Float32Array([-1, 0, -1, 1, 0, -1, 0, 0, 1, 0, 1, 0]);
const corners = /** @type {const} */ ([v(-1, 0, -1), v(1, 0.5, -1), v(0, 0, 1)]);
const heights = Float32Array.from({ length: 12 }, (_, index) => ((index * 7) % 5) / 5);

/**
 * With the metres by which the surface may differ: a cone and rounded edges are polygons.
 * @type {[string, RAPIER.ColliderDesc | null, number][]}
 */
const shapes = [
  ['ball', ColliderDesc.ball(1), 1e-4],
  ['cuboid', ColliderDesc.cuboid(1, 0.5, 0.7), 1e-4],
  ['capsule', ColliderDesc.capsule(0.5, 0.7), 1e-4],
  ['cylinder', ColliderDesc.cylinder(0.5, 1), 1e-3],
  ['triangle', ColliderDesc.triangle(...corners), 1e-4],
  ['mesh', ColliderDesc.trimesh(points, new Uint32Array([0, 1, 3, 1, 2, 3, 2, 0, 3])), 1e-4],
  ['hull', ColliderDesc.convexHull(points), 1e-4],
  ['height field', ColliderDesc.heightfield(2, 3, heights, v(3, 0.5, 2)), 1e-4],
  ['voxels', ColliderDesc.voxels(new Int32Array([0, 0, 0, -1, 0, 0, -1, 1, -1]), v(1, 0.5, 0.8)), 1e-4],
  ['half-space', new ColliderDesc(new RAPIER.HalfSpace(v(0.6, 0.8, 0))), 1e-3],
  [
    'compound',
    ColliderDesc.compound([new RAPIER.Ball(0.5), new RAPIER.Cuboid(1, 0.2, 0.5)], [v(0.5, 0.5), v(-0.3)], [tilt, tilt]),
    1e-4,
  ],
  ['cone', ColliderDesc.cone(0.7, 1), 0.003],
  ['round cuboid', ColliderDesc.roundCuboid(1, 0.5, 0.7, 0.1), 0.012],
  ['round cylinder', ColliderDesc.roundCylinder(0.5, 1, 0.1), 0.012],
  ['round cone', ColliderDesc.roundCone(0.7, 1, 0.1), 0.012],
  ['round triangle', ColliderDesc.roundTriangle(...corners, 0.1), 0.012],
  ['round hull', ColliderDesc.roundConvexHull(points, 0.1), 0.012],
];

for (const [name, description, tolerance] of shapes) {
  test(`rays meet Rapier's ${name} on its surface`, () => {
    assert.ok(description);
    const physics = new RAPIER.World(v());
    const collider = physics.createCollider(description.setTranslation(3, 2, 1).setRotation(tilt));
    const world = new RapierWorld(physics);
    let [ours, theirs] = [0, 0];
    for (let ray = 0; ray < 400; ++ray) {
      const from = v(1.53 + 0.15 * (ray % 20), 10, -0.47 + 0.15 * Math.floor(ray / 20));
      const hit = world.cast(from, v(0, -20, 0));
      theirs += Number(collider.intersectsRay(new RAPIER.Ray(from, v(0, -1, 0)), 20));
      if (!hit) continue;
      ++ours;
      const nearest = collider.projectPoint(hit.point, false)?.point ?? v(NaN);
      near(Math.hypot(nearest.x - hit.point.x, nearest.y - hit.point.y, nearest.z - hit.point.z), 0, tolerance);
    }
    assert.ok(theirs > 30);
    near(ours, theirs, tolerance > 1e-3 ? 3 : 0);
  });
}

test('a line blocks a character', () => {
  for (const line of [
    ColliderDesc.segment(v(-5, 1, -2), v(5, 1, -2)),
    ColliderDesc.polyline(new Float32Array([-9, 0, 0, -5, 1, -2, 5, 1, -2])),
  ]) {
    const { physics, hero, play } = onFloor();
    physics.createCollider(line);
    hero.input.move.set(0, 0, -1);
    play(90);
    near(hero.position.z, -1.69, 0.01);
  }
});

test('groups decide both ways what is met, and may change', () => {
  for (const [own, walls, passes] of [
    [0x0001ffff, 0x0002ffff, 0],
    [0x0001fffd, 0x0002ffff, 1],
    [0x0001ffff, 0x8002fffe, 1],
  ]) {
    const { physics, hero, play } = onFloor({ groups: own });
    const wall = physics.createCollider(ColliderDesc.cuboid(5, 2, 0.5).setTranslation(0, 2, -3));
    play(1);
    wall.setCollisionGroups(walls);
    hero.input.move.set(0, 0, -1);
    play(90);
    assert.equal(Number(hero.position.z < -4), passes);
  }
});

test('impulses go back: a light crate is pushed, a heavy one stays, and a see-saw feels the weight', () => {
  for (const [mass, moves] of [
    [20, 1],
    [5000, 0],
  ]) {
    const { physics, hero, play } = onFloor();
    const crate = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(0, 0.5, -2));
    physics.createCollider(ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(mass), crate);
    hero.input.move.set(0, 0, -1);
    play(120);
    assert.equal(Number(crate.translation().z < -2.05), moves);
    assert.ok(hero.position.z - crate.translation().z > 0.78);
  }
  const { physics, hero, play } = onFloor();
  const plank = physics.createRigidBody(
    RigidBodyDesc.dynamic().setTranslation(0, 0.6, 0).enabledTranslations(false, false, false),
  );
  physics.createCollider(ColliderDesc.cuboid(3, 0.1, 1).setMass(200), plank);
  hero.teleport(v(2, 0.72, 0));
  play(120);
  assert.ok(plank.rotation().z < -0.05 && hero.grounded);
});

test('it rides a kinematic body whose collider lies off its centre', () => {
  const { physics, world, hero, play } = onFloor();
  const arm = physics.createRigidBody(RigidBodyDesc.kinematicPositionBased().setTranslation(0, 1, 0));
  const deck = physics.createCollider(ColliderDesc.cuboid(1, 0.1, 1).setTranslation(4, 0, 0), arm);
  hero.teleport(v(4, 1.11, 0));
  play(2);
  play(180, (tick) => {
    const half = (tick + 1) * (Math.PI / 720);
    arm.setNextKinematicRotation({ ...v(0, Math.sin(half)), w: Math.cos(half) });
  });
  near(hero.position.x, 0, 0.01);
  near(hero.position.z, -4, 0.01);
  near(hero.velocity.x, (-4 * Math.PI) / 6, 0.02);
  assert.equal(world.colliderOf(hero.ground), deck);
});

test('a collider that is moved, resized, disabled or removed is followed', () => {
  const { physics, floor, world, hero, play } = onFloor();
  const top = () => (play(1), world.cast(v(0, 9, 0), v(0, -20, 0))?.point.y ?? -99);
  floor.setTranslation(v(0, -2, 0));
  near(top(), -1.5, 1e-5);
  floor.setHalfExtents(v(9, 1, 9));
  near(top(), -1, 1e-5);
  floor.setShape(new RAPIER.Ball(0.25));
  near(top(), -1.75, 1e-5);
  floor.setEnabled(false);
  assert.equal(top(), -99);
  floor.setEnabled(true);
  near(top(), -1.75, 1e-5);
  world.physics = RAPIER.World.restoreSnapshot(physics.takeSnapshot());
  near(top(), -1.75, 1e-5);
  world.physics = physics;
  physics.removeCollider(floor, false);
  assert.deepEqual([top(), hero.grounded], [-99, false]);
});

test('a sensor is a trigger, or whatever the game says', () => {
  const { physics, hero, play } = onFloor(
    {},
    { surfaceOf: (collider) => (collider.translation().z < -5 ? { tags: ['water'] } : undefined) },
  );
  physics.createCollider(ColliderDesc.ball(0.5).setTranslation(0, 1, -2).setSensor(true));
  physics.createCollider(ColliderDesc.cuboid(5, 2, 5).setTranslation(0, 2, -10).setSensor(true));
  hero.input.move.set(0, 0, -1);
  assert.deepEqual(play(120).slice(0, 3), ['entered_trigger', 'left_trigger', 'entered_water']);
});

test('a collider that never changes is not asked again, but its removal is noticed', (context) => {
  const { physics, floor, hero, play } = onFloor({}, { neverChanges: () => true });
  const asked = context.mock.method(floor, 'translation');
  play(5);
  assert.deepEqual([hero.grounded, asked.mock.callCount()], [true, 0]);
  physics.removeCollider(floor, false);
  play(5);
  assert.equal(hero.mode, 'falling');
});

test('use after dispose throws', () => {
  const { world, floor } = onFloor();
  world.dispose();
  for (const use of [() => world.step(), () => world.colliderOf(1), () => world.bodiesOf(floor)])
    assert.throws(use, /has been disposed of/);
});

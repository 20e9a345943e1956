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
 * With the metres by which the surface may differ: a rounded rim is a ring of capsules.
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
  ['cone', ColliderDesc.cone(0.7, 1), 1e-4],
  ['round cuboid', ColliderDesc.roundCuboid(1, 0.5, 0.7, 0.3), 1e-4],
  ['round cylinder', ColliderDesc.roundCylinder(0.5, 1, 0.3), 1e-3],
  ['round cone', ColliderDesc.roundCone(0.7, 1, 0.3), 1e-3],
  ['round triangle', ColliderDesc.roundTriangle(...corners, 0.3), 1e-4],
  ['round hull', ColliderDesc.roundConvexHull(points, 0.3), 1e-4],
];

/**
 * Measures from a point to a collider's surface. Rapier's own measure is off by millimetres near a rounded shape, so this
 * asks about the same shape without its rounding.
 * @type {(collider: RAPIER.Collider) => (point: RAPIER.Vector) => number}
 */
function distanceTo(collider) {
  const { Cuboid, Cylinder, Cone, Triangle, ConvexPolyhedron } = RAPIER;
  const { shape } = collider;
  let core;
  if (shape instanceof RAPIER.RoundCuboid)
    core = new Cuboid(shape.halfExtents.x, shape.halfExtents.y, shape.halfExtents.z);
  if (shape instanceof RAPIER.RoundCylinder) core = new Cylinder(shape.halfHeight, shape.radius);
  if (shape instanceof RAPIER.RoundCone) core = new Cone(shape.halfHeight, shape.radius);
  if (shape instanceof RAPIER.RoundTriangle) core = new Triangle(shape.a, shape.b, shape.c);
  if (shape instanceof RAPIER.RoundConvexPolyhedron) core = new ConvexPolyhedron(shape.vertices);
  const { x, y, z } = collider.translation();
  const measured = core
    ? new RAPIER.World(v()).createCollider(
        new ColliderDesc(core).setTranslation(x, y, z).setRotation(collider.rotation()),
      )
    : collider;
  const border = 'borderRadius' in shape ? Number(shape.borderRadius) : 0;
  return (point) => {
    const nearest = measured.projectPoint(point, false)?.point ?? v(NaN);
    return Math.hypot(nearest.x - point.x, nearest.y - point.y, nearest.z - point.z) - border;
  };
}

for (const [name, description, tolerance] of shapes) {
  test(`rays meet Rapier's ${name} on its surface`, () => {
    assert.ok(description);
    const physics = new RAPIER.World(v());
    const collider = physics.createCollider(description.setTranslation(3, 2, 1).setRotation(tilt));
    const world = new RapierWorld(physics);
    const distance = distanceTo(collider);
    let hits = 0;
    for (let ray = 0; ray < 400; ++ray) {
      const from = v(1.53 + 0.15 * (ray % 20), 10, -0.47 + 0.15 * Math.floor(ray / 20));
      const hit = world.cast(from, v(0, -20, 0));
      // Rapier's own ray now and then misses a rounded shape, so only its hits are trusted.
      assert.ok(hit || !collider.intersectsRay(new RAPIER.Ray(from, v(0, -1, 0)), 20));
      if (!hit) continue;
      ++hits;
      near(distance(hit.point), 0, tolerance);
    }
    assert.ok(hits > 30);
  });
}

test('a character that runs into, over and off a cone or a rounded shape never overlaps it', () => {
  const large = [
    ColliderDesc.cone(2, 8),
    ColliderDesc.roundCone(1, 6, 0.5),
    ColliderDesc.roundCylinder(0.2, 5, 0.5),
    ColliderDesc.roundCylinder(0.2, 0.6, 0.2),
    ColliderDesc.roundCuboid(2, 0.2, 2, 0.6),
    ColliderDesc.roundConvexHull(points, 0.6),
  ];
  for (const [index, description] of large.entries()) {
    assert.ok(description);
    for (const angle of [0.1, 1.3, 2.9, 4.4]) {
      const { physics, hero, play } = onFloor();
      const collider = physics.createCollider(description.setTranslation(0, index === 0 ? 2 : 0.3, 0));
      hero.teleport(v(10 * Math.cos(angle), 0.01, 10 * Math.sin(angle)));
      hero.input.move.set(-Math.cos(angle), 0, -Math.sin(angle));
      const distance = distanceTo(collider);
      const jumps = angle > 2;
      let least = Infinity;
      play(300, (tick) => {
        hero.input.jump = jumps && tick % 50 === 30;
        const { x, y, z } = hero.position;
        for (let up = 0.3; up < 1.51; up += 0.1) least = Math.min(least, distance(v(x, y + up, z)) - 0.3);
      });
      // A jump may clear a small shape without touching it.
      assert.ok(least > 0.004 && (jumps || least < 0.012), `shape ${index} at ${angle}: the least gap is ${least}`);
      assert.ok(Math.hypot(hero.position.x, hero.position.z) < 11, 'it is not thrown clear');
    }
  }
});

test('a soft body collides as it is now, and keeps its id while it deforms', () => {
  const { physics, world, hero, play } = onFloor();
  const sheet = RAPIER.SoftBodyDesc.cloth(v(4, 3, -1), v(0.25, 0, 0), v(0, 0, 0.25), 9, 9);
  const cloth = physics.createSoftBody(sheet.setPinnedParticles([0, 8, 72, 80]));
  const rope = physics.createSoftBody(RAPIER.SoftBodyDesc.rope(v(-1, 3, -2), v(-1, 3, -4), 9).setPinnedParticles([0]));
  const collider = cloth.meshCollider(0);
  assert.ok(collider);
  play(1);
  const [body] = world.bodiesOf(collider);
  const heights = [];
  for (let round = 0; round < 6; ++round) {
    for (const corner of [0, 8])
      cloth.setParticlePosition(corner, { ...cloth.particlePosition(corner), y: 3 - 0.2 * round });
    play(10);
    const hit = world.cast(v(5.05, 9, 0.02), v(0, -20, 0));
    assert.equal(hit?.body, body);
    near(hit.point.y, 9 - collider.castRay(new RAPIER.Ray(v(5.05, 9, 0.02), v(0, -1, 0)), 20, true), 1e-4);
    heights.push(hit.point.y);
    const knot = rope.particlePosition(6);
    near(world.cast(v(knot.x - 1, knot.y, knot.z), v(2, 0, 0))?.point.x ?? NaN, knot.x, 0.002);
  }
  assert.ok(heights[0] - heights[5] > 0.3);

  // A character stands on a soft block, and sinks with its top.
  const block = physics.createSoftBody(RAPIER.SoftBodyDesc.cuboid(v(0, 0.75, 5), v(1, 0.5, 1), 3, 3, 3).setMass(2000));
  hero.teleport(v(0.1, 1.5, 5.1));
  play(120);
  assert.equal(world.colliderOf(hero.ground), block.meshCollider(0));
  near(hero.position.y, world.cast(v(hero.position.x, 9, hero.position.z), v(0, -20, 0))?.point.y ?? NaN, 0.03);
});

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

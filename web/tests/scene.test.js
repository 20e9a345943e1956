import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as THREE from 'three';
import { Character, OrbitCamera, VolumeCamera } from 'gambol';
import { DebugLines, SceneWorld } from 'gambol/three';
import { loadGltf } from './support/gltf.js';
import { native, scratchFolder } from './support/native.js';
import { dt, near, pathOf, run, v } from './support/scenes.js';

/** @type {(size: number[], position: number[], userData?: object) => THREE.Mesh} */
function box(size, position, userData = {}) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size));
  mesh.position.fromArray(position);
  return Object.assign(mesh, { userData });
}

function sceneOf(/** @type {THREE.Object3D[]} */ ...objects) {
  const root = new THREE.Group().add(box([80, 1, 80], [0, -0.5, 0]), ...objects);
  const world = new SceneWorld();
  const level = world.add(root);
  /** The height of the highest solid thing there. */
  const top = (/** @type {number} */ x, z = 0) => world.cast(v(x, 20, z), v(0, -40, 0))?.point.y ?? NaN;
  return { root, world, level, top, hero: new Character(world) };
}

test('meshes collide through any transform, mirrored or sheared, and hidden ones do not', () => {
  const turned = box([2, 2, 2], [0, 0, 0]).rotateZ(Math.PI / 4);
  const stretched = new THREE.Group().add(turned).translateX(10);
  stretched.scale.set(-1, 3, 1);
  const { top } = sceneOf(stretched, Object.assign(box([2, 2, 2], [20, 1, 0]), { visible: false }));
  near(top(10.5), 3 * (Math.SQRT2 - 0.5), 1e-4);
  near(top(20), 0, 1e-5);
});

test('each instance of an instanced or batched mesh collides, and moves', () => {
  const geometry = new THREE.BoxGeometry();
  const at = (/** @type {number} */ x, /** @type {number} */ y) => new THREE.Matrix4().makeTranslation(x, y, 0);
  const instanced = new THREE.InstancedMesh(geometry, undefined, 3);
  for (const index of [0, 1, 2]) instanced.setMatrixAt(index, at(5 + 2 * index, index));
  const batched = new THREE.BatchedMesh(4, 100, 100);
  const shape = batched.addGeometry(geometry);
  for (const x of [-5, -7, -9]) batched.setMatrixAt(batched.addInstance(shape), at(x, 2));
  batched.deleteInstance(1);
  const { world, top } = sceneOf(instanced, batched);
  assert.deepEqual(
    [5, 7, 9, -5, -7, -9].map((x) => Math.round(10 * top(x)) / 10 + 0),
    [0.5, 1.5, 2.5, 2.5, 0, 2.5],
  );
  instanced.setMatrixAt(1, at(7, 4));
  world.step(dt);
  near(top(7), 4.5, 1e-5);
  assert.equal(world.bodiesOf(instanced).length, 3);
});

test('a node that moves carries the character, unless it is teleported, and one that is removed is gone', () => {
  const deck = box([6, 1, 6], [0, 1, 0], { collider: 'box' });
  const pivot = new THREE.Group().add(deck);
  const { world, hero } = sceneOf(pivot);
  hero.teleport(v(2, 1.51, 0));
  run(hero, 2);
  run(hero, 90, () => (pivot.rotation.y += Math.PI / 180));
  near(hero.position.z, -2, 1e-3);
  assert.equal(world.objectOf(hero.ground), deck);
  pivot.position.x = 0.5;
  world.teleport(pivot);
  run(hero, 5);
  near(hero.position.x, 0, 1e-3);
  pivot.removeFromParent();
  run(hero, 60);
  near(hero.position.y, 0.01, 1e-3);
});

test('custom properties and names mean what they do in level files', () => {
  const spawn = Object.assign(new THREE.Object3D().translateX(3), { userData: { spawn: true } });
  const hull = Object.assign(box([2, 4, 2], [-10, 2, 0]), { name: 'Rock-colonly' });
  const rock = Object.assign(box([2, 8, 2], [-10, 4, 0]), { name: 'Rock' });
  const pool = box([4, 3, 4], [10, 1.5, 0], { water: true });
  const ball = box([2, 2, 2], [20, 1, 0], { collider: 'sphere', friction: '0.25', owner: rock, onHit: () => {} });
  const { world, level, top, hero } = sceneOf(
    spawn,
    hull,
    rock,
    pool,
    ball,
    box([1, 1, 1], [30, 0, 0], { tags: 'watr' }),
  );
  assert.equal(level.findStart().position.x, 3);
  near(top(-10), 4, 1e-5);
  near(top(20.6), 1.8, 1e-4);
  assert.deepEqual(
    [hull, rock, pool].map((mesh) => mesh.layers.mask),
    [0, 1, 1],
  );
  assert.equal(level.warnings.length, 1);
  assert.match(level.warnings[0], /did you mean "water"/);
  hero.teleport(v(10, 0.5, 0));
  run(hero, 2);
  assert.equal(hero.mode, 'swimming');
  level.dispose();
  assert.deepEqual([world.cast(v(0, 1, 0), v(0, -5, 0)), hull.layers.mask], [null, 1]);
});

test('a level that is refused names the node, and adds nothing', () => {
  const { world, top } = sceneOf();
  const broken = Object.assign(box([1, 1, 1], [0, 0, 0]), { name: 'Shed' });
  broken.geometry.attributes.position.setX(0, NaN);
  const root = new THREE.Group().add(box([1, 1, 1], [0, 5, 0]), broken);
  assert.throws(() => world.add(root, 'farm.glb'), /^GambolError: farm.glb: node "Shed": its vertices must be finite/);
  near(top(0), 0, 1e-5);
  assert.throws(() => world.add(new THREE.Group()).findStart(), /no floor/);
});

test('an object that is refused when it is added again keeps its colliders, and its hidden meshes stay hidden', () => {
  const shed = Object.assign(box([2, 4, 2], [10, 2, 0]), { name: 'Shed-colonly' });
  const { root, world, level, top } = sceneOf(shed);
  shed.scale.y = NaN;
  for (const object of [shed, root, new THREE.Group().add(root)]) {
    assert.throws(() => world.add(object), /must be finite/);
    near(top(10), 4, 1e-5);
    assert.deepEqual([level.disposed, shed.layers.mask], [false, 0]);
  }
});

test('adding an object again, alone or within any other, replaces all that it had put in', () => {
  for (const pick of [0, 1, 2]) {
    const shed = Object.assign(box([2, 4, 2], [10, 2, 0]), { name: 'Shed-colonly' });
    const room = box([10, 10, 10], [20, 5, 0], { camera_volume: true });
    const part = new THREE.Group().add(shed, room);
    const { root, world, top } = sceneOf(part);
    const again = [part, root, new THREE.Group().add(root)][pick];
    const isDirected = (/** @type {number} */ x) => {
      const directed = new VolumeCamera(world);
      directed.update(v(x, 1, 0), dt);
      return directed.volume !== 0;
    };
    shed.scale.y = 0.5;
    room.position.x = -20;
    world.add(again);
    near(top(10), 3, 1e-5);
    assert.deepEqual([isDirected(20), isDirected(-20), shed.layers.mask], [false, true, 0]);
    shed.name = 'Shed';
    world.add(again);
    assert.deepEqual([world.bodiesOf(shed).length, shed.layers.mask], [1, 1]);
  }
});

test('the orbit drives a camera, turns, and stays out of a wall', () => {
  const { world } = sceneOf(box([10, 10, 1], [0, 5, 2.5]));
  const orbit = new OrbitCamera(world, { distance: 6, lens: { fov: 40 } });
  const camera = new THREE.PerspectiveCamera(75, 2);
  orbit.update(v(), dt, camera);
  assert.ok(camera.position.z > 1 && camera.position.z < 2);
  near(camera.projectionMatrix.elements[5], 1 / Math.tan(Math.PI / 9), 1e-4);
  orbit.look.x = Math.PI;
  for (let frame = 0; frame < 300; ++frame) orbit.update(v(), dt, camera);
  near(orbit.boom, 6, 0.01);
  const pivot = new THREE.Vector3(0, 1.5, 0).project((camera.updateMatrixWorld(), camera));
  assert.ok(camera.position.z < -5 && Math.hypot(pivot.x, pivot.y) < 1e-3);
});

test('volumes from a level and from code direct a camera of either projection', () => {
  const room = box([10, 10, 10], [20, 5, 0], {
    camera_volume: true,
    mobility: 'static',
    offset: [0, 3, 9],
    transition: 'cut',
  });
  const { world, level } = sceneOf(Object.assign(room, { name: 'Hall' }));
  const flat = world.addVolume({ center: [-20, 5, 0], projection: 'orthographic', orthoWidth: 8, transition: 'cut' });
  const directed = new VolumeCamera(world);
  const camera = new THREE.PerspectiveCamera();
  directed.update(v(20, 1, 0), dt, camera);
  assert.deepEqual([directed.volume, camera.position.toArray()], [level.volumes.get('Hall'), [20, 8, 9]]);
  const orthographic = new THREE.OrthographicCamera(-2, 2, 1, -1);
  assert.ok(directed.update(v(-20, 1, 0), dt, orthographic).orthographic && directed.cut);
  assert.deepEqual([directed.volume, orthographic.left, orthographic.top], [flat, -4, 2]);
});

test('a level takes all its volumes away, also those that share a name', () => {
  const places = [-20, 20];
  const { world, level } = sceneOf(...places.map((x) => box([10, 10, 10], [x, 5, 0], { camera_volume: true })));
  const isDirected = (/** @type {number} */ x) => {
    const directed = new VolumeCamera(world);
    directed.update(v(x, 1, 0), dt);
    return directed.volume !== 0;
  };
  assert.deepEqual(places.map(isDirected), [true, true]);
  level.dispose();
  assert.deepEqual(places.map(isDirected), [false, false]);
});

test('the orbit says when it cuts, when to fade the character, and where the crosshair is', () => {
  const { world } = sceneOf(box([4, 4, 1], [10, 2, 0.85]));
  const orbit = new OrbitCamera(world, { minHeight: 1, maxSlide: 0 });
  const shotAt = (/** @type {number} */ x) => {
    orbit.update(v(x), dt);
    return [orbit.cut, orbit.targetOpacity < 0.5, orbit.crosshair.y > 0.1];
  };
  assert.deepEqual(shotAt(0), [true, false, false]);
  orbit.look.y = 0.7;
  assert.deepEqual(shotAt(0), [false, false, true]);
  orbit.reset();
  assert.deepEqual(shotAt(10), [true, true, false]);
});

test('debug lines outline the capsule', () => {
  const { hero } = sceneOf();
  run(hero, 2);
  const lines = new DebugLines(hero);
  lines.update();
  near(new THREE.Box3().setFromObject(lines).max.y, 1.81, 0.01);
});

const theirs = process.env.GAMBOL_LEVELS;
const levels = ['first_room', 'rooms'].map((name) => pathOf(`assets/levels/${name}.gltf`));
if (theirs)
  levels.push(
    ...readdirSync(theirs)
      .filter((name) => name.endsWith('.glb'))
      .map((name) => join(theirs, name)),
  );

test('in a loaded glTF a character goes where the native program has it, bit for bit', async () => {
  const scenario = join(scratchFolder(), 'walk.toml');
  const moves = [
    [1, 0, 0],
    [0, 0, -1],
    [-0.5, 0, 0.75],
    [0, 0, 1],
    [-1, 0, -0.25],
  ];
  const inputs = moves.map(
    (move, second) => `[[input]]\ntime = ${second}\nmove = [${move}]\njump = ${second % 2 === 0}`,
  );
  for (const path of levels) {
    writeFileSync(
      scenario,
      ['duration = 5', 'backend = "static"', `level = ${JSON.stringify(path)}`, ...inputs].join('\n'),
    );
    const world = new SceneWorld();
    const hero = new Character(world);
    const start = world.add((await loadGltf(path)).scene).findStart();
    hero.teleport(start.position, start.quaternion);
    run(hero, 300, (tick) => {
      hero.input.move.copy(v(...moves[Math.floor(tick / 60)]));
      hero.input.jump = tick % 120 === 0;
    });
    assert.deepEqual(Object.values(hero.position), native('sim', scenario, '--last').position, path);
  }
});

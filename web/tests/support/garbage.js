// Prints the bytes that a tick allocates once the engine has compiled it, for each kind of world. Run it with a young
// generation so large that nothing is collected meanwhile.

import { getHeapStatistics } from 'node:v8';
import * as THREE from 'three';
import RAPIER from '@dimforge/rapier3d-compat';
import { allMoves, Character, OrbitCamera } from 'gambol';
import { RapierWorld } from 'gambol/rapier';
import { Animator, SceneWorld } from 'gambol/three';
import { makeHumanoid } from './humanoid.js';
import { dt, onFloor, v } from './scenes.js';

const ticks = 2000;

/** @type {Record<string, () => Promise<{ hero: Character, extra?: (tick: number) => void }>>} */
const scenes = {
  plain: async () => onFloor({ moves: allMoves, solid: true }),
  wasteful: async () => ({ ...onFloor(), extra: (tick) => Object.assign(globalThis, { waste: { tick } }) }),
  async three() {
    const deck = new THREE.Mesh(new THREE.BoxGeometry(500, 1, 500));
    const world = new SceneWorld();
    world.add(deck.translateY(-0.5));
    const hero = new Character(world, { moves: allMoves });
    const animator = new Animator(hero, makeHumanoid().model);
    const [orbit, camera, body] = [new OrbitCamera(world), new THREE.PerspectiveCamera(), new THREE.Object3D()];
    const extra = (/** @type {number} */ tick) => {
      deck.position.x = tick / 1000;
      animator.step(dt);
      animator.draw(0.5);
      hero.place(body, 0.5);
      orbit.update(body.position, dt, camera);
    };
    return { hero, extra };
  },
  async rapier() {
    await RAPIER.init();
    const physics = new RAPIER.World(v());
    // Rapier's own bindings box each fraction in a pose. So the floor, which is compared in each step, has none.
    physics.createCollider(RAPIER.ColliderDesc.cuboid(500, 1, 500).setTranslation(0, -1, 0));
    const scenery = physics.createCollider(RAPIER.ColliderDesc.ball(1).setTranslation(0.3, 5.5, 0.7));
    return { hero: new Character(new RapierWorld(physics, { neverChanges: (collider) => collider === scenery })) };
  },
};

const { hero, extra } = await scenes[process.argv[2]]();
const stick = new THREE.Vector2(0.1, 0.1);
const view = new THREE.Quaternion();
let events = 0;
hero.onEvent = () => void ++events;

function tickOnce(/** @type {number} */ tick) {
  stick.x = (tick % 100) / 100 - 0.495;
  hero.steer(stick, view);
  hero.input.jump = tick % 90 === 0;
  // The engine compiles only what runs often, so events must be frequent.
  hero.input.crouch = tick % 2 === 1;
  hero.world.step(dt);
  hero.step(dt);
  extra?.(tick);
}

function measure(/** @type {number} */ count) {
  hero.teleport(v());
  const before = getHeapStatistics().used_heap_size;
  for (let tick = 0; tick < count; ++tick) tickOnce(tick);
  return getHeapStatistics().used_heap_size - before;
}

// To ask for the heap's size allocates too.
const rounds = Array.from({ length: 15 }, () => (measure(ticks) - measure(0)) / ticks).slice(-3);
console.log(JSON.stringify({ bytes: rounds.sort((a, b) => a - b)[1], events }));

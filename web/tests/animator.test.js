import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as THREE from 'three';
import { Animator } from 'gambol/three';
import { loadGltf } from './support/gltf.js';
import { makeHumanoid } from './support/humanoid.js';
import { addBlock, dt, near, onFloor, run, v } from './support/scenes.js';

/**
 * @param {import('gambol').CharacterSettings} [settings]
 * @param {THREE.AnimationClip[]} [clips]
 * @param {import('gambol/three').RigMap} [map]
 */
function dressed(settings, clips, map) {
  const scene = onFloor(settings);
  const { model, mesh, bones } = makeHumanoid();
  const animator = new Animator(scene.hero, model, clips, map);
  /** @type {(ticks: number, before?: () => void) => void} */
  const play = (ticks, before) => {
    for (let tick = 0; tick < ticks; ++tick) {
      run(scene.hero, 1, before);
      animator.step(dt);
    }
    animator.draw();
    animator.object.updateMatrixWorld(true);
  };
  const skinned = (/** @type {number} */ vertex) =>
    mesh.localToWorld(mesh.getVertexPosition(vertex, new THREE.Vector3()));
  const joint = (/** @type {string} */ name) => bones[name].getWorldPosition(new THREE.Vector3());
  return { ...scene, animator, play, skinned, joint };
}

test("a model is stood at the character's place, height and heading", () => {
  const { hero, play, skinned, joint } = dressed({ height: 1.5 });
  hero.teleport(v(5, 0.01, 7));
  play(30);
  near(skinned(2).distanceTo(v(5, 1.5, 7)), 0, 0.08);
  assert.ok(joint('LeftHand').x < 5 && joint('LeftToeBase').z < joint('LeftFoot').z);
});

test('each sole of the skinned mesh rests on the ground under it', () => {
  const { world, hero, play, skinned } = dressed();
  addBlock(world, [-3, 0, -3], [0, 0.2, 3]);
  hero.teleport(v(0, 0.22, 0));
  play(90);
  near(skinned(0).y, 0.2, 0.02);
  near(skinned(1).y, 0, 0.02);
});

test('its hands go to the wall in a climb, and to where the game says', () => {
  const { world, hero, animator, play, joint } = dressed({ moves: ['parkour'] });
  animator.hands[1].point.set(0.3, 1.2, -0.35);
  animator.hands[1].weight = 1;
  play(60);
  near(joint('RightHand').distanceTo(animator.hands[1].point), 0, 0.1);
  animator.hands[1].weight = 0;
  addBlock(world, [-3, 0, -9], [3, 9, -2]);
  hero.input.move.set(0, 0, -1);
  play(150, () => (hero.input.traverse = hero.offer() === 'climb'));
  for (const hand of ['LeftHand', 'RightHand']) {
    near(joint(hand).z, -2, 0.1);
    assert.ok(joint(hand).y > hero.position.y + 1.2);
  }
});

test("a walk has footfalls, and a state of the game's own plays its clip", () => {
  const bow = new THREE.QuaternionKeyframeTrack('mixamorigSpine.quaternion', [0, 1], [0.6, 0, 0, 0.8, 0.6, 0, 0, 0.8]);
  const { hero, animator, play, joint } = dressed({}, [new THREE.AnimationClip('Take 1', 1, [bow])], {
    clips: { bow: 'Take 1' },
  });
  let footfalls = 0;
  hero.input.move.set(0, 0, -1);
  play(120, () => (footfalls += animator.footfalls.filter(Boolean).length));
  assert.ok(footfalls >= 4 && footfalls <= 8, String(footfalls));
  hero.input.move.set(0, 0, 0);
  animator.state = 'bow';
  play(60);
  near(joint('Head').z - hero.position.z, -0.4, 0.05);
  animator.state = 'bwo';
  assert.throws(() => animator.step(dt), { field: 'state' });
  hero.dispose();
  assert.throws(() => animator.draw(), /Animator has been disposed of/);
});

test('a model that is no humanoid says what it lacks', () => {
  const { hero } = onFloor();
  assert.throws(() => new Animator(hero, new THREE.Group()), /has no bones/);
  const { model, bones } = makeHumanoid();
  bones.LeftHand.removeFromParent();
  assert.throws(() => new Animator(hero, model), { field: 'joints.left_hand' });
});

const rigs = process.env.GAMBOL_RIGS ?? '';
test(
  "other people's characters stand on the floor at their height",
  { skip: !rigs && 'GAMBOL_RIGS is not set' },
  async () => {
    for (const name of readdirSync(rigs).filter((file) => /\.(glb|gltf)$/.test(file))) {
      const { scene, animations } = await loadGltf(join(rigs, name));
      const { hero } = onFloor();
      const animator = new Animator(hero, scene, animations);
      run(hero, 60, () => animator.step(dt));
      animator.draw();
      animator.object.updateMatrixWorld(true);
      const bounds = new THREE.Box3();
      scene.traverse((part) => 'isSkinnedMesh' in part && bounds.expandByObject(part, true));
      near(bounds.min.y, 0, 0.04);
      near(bounds.max.y, 1.8, 0.15);
    }
  },
);

// A character that walks round a glTF level.

// [walk]
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { init, allMoves, Character, FixedClock, OrbitCamera } from 'gambol';
import { Controls } from 'gambol/controls';
import { SceneWorld } from 'gambol/three';

const [{ scene: level }] = await Promise.all([new GLTFLoader().loadAsync('level.gltf'), init()]);
const renderer = new THREE.WebGLRenderer(), camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight);
renderer.setSize(innerWidth, innerHeight);
const body = new THREE.Mesh(new THREE.CapsuleGeometry(0.3, 1.2).translate(0, 0.9, 0), new THREE.MeshNormalMaterial());
const scene = new THREE.Scene().add(level, body, new THREE.HemisphereLight('white', 'gray', 3));
const world = new SceneWorld(), hero = new Character(world, { moves: allMoves }), orbit = new OrbitCamera(world);
const controls = new Controls(document.body.appendChild(renderer.domElement)), clock = new FixedClock();
hero.teleport(world.add(level).findStart().position);
renderer.setAnimationLoop((time) => {
  controls.update(hero, orbit, clock.elapsed);
  for (let steps = clock.tick(time); steps > 0; --steps) { world.step(clock.dt); hero.step(clock.dt); }
  hero.place(body, clock.blend); orbit.update(body.position, clock.elapsed, camera); renderer.render(scene, camera);
});
// [/walk]

// For the browser's console.
Object.assign(window, { hero });

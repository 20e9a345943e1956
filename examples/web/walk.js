// A character that walks round a glTF level.

// [walk]
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { init } from 'gambol';
import { Player } from 'gambol/controls';
import { SceneWorld } from 'gambol/three';

await init();
const { scene: level } = await new GLTFLoader().loadAsync('level.gltf');
const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight);
const body = new THREE.Mesh(new THREE.CapsuleGeometry(0.3, 1.2).translate(0, 0.9, 0), new THREE.MeshNormalMaterial());
const scene = new THREE.Scene().add(level, body, new THREE.HemisphereLight('white', 'gray', 3));
const world = new SceneWorld();
const player = new Player(world, { element: renderer.domElement, camera, body, start: world.add(level).findStart() });
renderer.setAnimationLoop((time) => {
  player.update(time);
  renderer.render(scene, camera);
});
// [/walk]

// For the browser's console.
Object.assign(window, { player });

// Runs scenes.cpp over an engine.

import { readFileSync } from 'node:fs';

/**
 * @typedef {import('gambol').Vector3Like} Vector
 * @typedef {import('gambol').Pose} Pose
 * @typedef {import('gambol').Shape} Shape
 *
 * @typedef {object} Build How a walker is made. Its height, slope limit, gravity and jump are Gambol's defaults.
 * @property {boolean} careful A peer is set up for its best behaviour, not for its best speed.
 * @property {boolean} flies
 * @property {number} radius
 * @property {number} speed
 * @property {number} stepHeight
 * @property {{ a: number[], b: number[], radius: number }[]} parts
 *
 * @typedef {object} Walker
 * @property {(position: Vector) => void} place At rest, by its feet.
 * @property {(dt: number, move: Vector, jump: boolean, turn?: Vector) => void} drive One whole step.
 * @property {Vector} feet As the last step left them.
 * @property {() => import('gambol').QuaternionLike} rotation
 * @property {() => boolean} grounded
 *
 * @typedef {object} Stage One engine's world. Bodies count from 1.
 * @property {(shape: Shape, pose: Pose, moves: boolean) => void} add
 * @property {(body: number, linear: Vector, angular: Vector) => void} [setVelocity]
 * @property {(body: number, pose: Pose, dt: number) => void} move Takes a kinematic body there in the next step.
 * @property {(dt: number) => void} step
 * @property {(dt: number) => void} [prepare] What walkers need each tick where there is no physics to step.
 * @property {(build: Build) => Walker} spawn
 * @property {() => void} dispose
 *
 * @typedef {{ name: string, isPeer: boolean, takesParts: boolean, makeStage: () => Stage }} Engine
 * @typedef {{ colliders: { shape: Shape, pose: Pose }[], starts: Vector[] }} Level
 */

export const standard = { height: 1.8, maxSlope: Math.PI / 4, snap: 0.3, gravity: 9.81, jumpSpeed: 5 };
/** In the order of `furnish_level`. */
export const ownLevels = ['halls', 'hills-1m', 'office', 'tiles', 'rocks-32'];

/** @type {Record<string, ((numbers: number[]) => number[] | void) | undefined>} */
let methods = {};
/** @type {{ scene: string, fault: string }[]} */
let rows = [];

const { instance } = await WebAssembly.instantiate(
  readFileSync(new URL('../../build/web/scenes.wasm', import.meta.url)),
  {
    env: { emscripten_notify_memory_growth: () => {} },
    host: {
      /** @type {(method: number, address: number, count: number) => void} */
      call(method, address, count) {
        const numbers = new Float64Array(memory.buffer, address, count);
        numbers.set(methods[textAt(method)]?.(Array.from(numbers)) ?? []);
      },
      /** @type {(scene: number, fault: number) => void} */
      report: (scene, fault) => void rows.push({ scene: textAt(scene), fault: textAt(fault) }),
    },
  },
);
const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
const scenes = /** @type {Record<string, (...parameters: (number | boolean)[]) => void>} */ (instance.exports);
scenes._initialize();

function textAt(/** @type {number} */ address) {
  const bytes = Buffer.from(memory.buffer, address);
  return bytes.toString('utf8', 0, bytes.indexOf(0));
}

const vectorOf = (/** @type {number[]} */ [x, y, z]) => ({ x, y, z });
const poseOf = (/** @type {number[]} */ n) => ({
  position: vectorOf(n),
  quaternion: { ...vectorOf(n.slice(3)), w: n[6] },
});

/** @param {Stage['add']} add @returns {typeof methods} */
function shapeMethods(add) {
  /** @type {Record<string, (n: number[]) => Shape>} */
  const readers = {
    box: (n) => ({ type: 'box', size: vectorOf(n) }),
    cylinder: ([radius, height]) => ({ type: 'cylinder', radius, height }),
    convex: (n) => ({ type: 'convex', points: n.slice(1) }),
    mesh: (n) => ({ type: 'mesh', vertices: n.slice(1, 1 + n[0]), indices: n.slice(1 + n[0]) }),
    heightField: (n) => ({ type: 'heightField', side: n[0], spacing: n[1], heights: n.slice(2) }),
  };
  const entries = Object.entries(readers);
  return Object.fromEntries(
    entries.map(([name, read]) => [name, (n) => add(read(n.slice(8)), poseOf(n.slice(1)), n[0] !== 0)]),
  );
}

/** Each scene of faults, with the first thing that went wrong in it. @param {Engine} engine */
export function behaviourOf(engine) {
  let stage = engine.makeStage();
  /** @type {Walker} */
  let walker;
  methods = {
    ...shapeMethods((...parameters) => stage.add(...parameters)),
    begin() {
      stage.dispose();
      stage = engine.makeStage();
    },
    setVelocity: (n) => stage.setVelocity?.(n[0], vectorOf(n.slice(1)), vectorOf(n.slice(4))),
    move: (n) => stage.move(n[0], poseOf(n.slice(2)), n[1]),
    step: ([dt]) => stage.step(dt),
    spawn(n) {
      const [careful, flies, radius, speed, stepHeight, ...rest] = n.slice(7);
      const parts = Array.from({ length: rest.length / 7 }, (_, part) => rest.slice(7 * part)).map((part) => ({
        a: part.slice(0, 3),
        b: part.slice(3, 6),
        radius: part[6],
      }));
      walker = stage.spawn({ careful: careful !== 0, flies: flies !== 0, radius, speed, stepHeight, parts });
      walker.place(vectorOf(n));
    },
    drive(n) {
      walker.drive(n[0], vectorOf(n.slice(1)), n[4] !== 0, vectorOf(n.slice(5)));
      const [feet, { x, y, z, w }] = [walker.feet, walker.rotation()];
      return [feet.x, feet.y, feet.z, x, y, z, w, Number(walker.grounded())];
    },
  };
  rows = [];
  scenes.behave(engine.isPeer, engine.takesParts);
  stage.dispose();
  return rows;
}

/** @param {string} name One of `ownLevels`. */
export function ownLevel(name) {
  /** @type {Level} */
  const level = { colliders: [], starts: [] };
  methods = {
    ...shapeMethods((shape, pose) => void level.colliders.push({ shape, pose })),
    start: (n) => void level.starts.push(vectorOf(n)),
  };
  scenes.furnish_level(ownLevels.indexOf(name));
  return level;
}

/**
 * A new heading twice a second, and now and then a jump.
 * @type {(body: number, step: number) => { move: Vector, jump: boolean }}
 */
export function inputOf(body, step) {
  let input = { move: vectorOf([0, 0, 0]), jump: false };
  methods = { input: (n) => void (input = { move: vectorOf(n), jump: n[3] !== 0 }) };
  scenes.give_input(body, step);
  return input;
}

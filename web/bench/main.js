// npm run bench -- [--runs N] [--only times|behaviour] [--jolt-simd] [LEVEL]...
// Prints the tables of docs/performance.md. A level is a .glb or .obj file, or the name of one of the native
// benchmark's own, all of which it uses by default.

import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Vector3 } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { SceneWorld } from 'gambol/three';
import { loadGltf } from '../tests/support/gltf.js';
import { gambol } from './gambol.js';
import { jolt } from './jolt.js';
import { rapier } from './rapier.js';
import { behaviourOf, inputOf, ownLevel, ownLevels } from './scenes.js';

const engines = [gambol, rapier, jolt];
const [walkers, steps, dt] = [32, 600, 1 / 60];
/** Steps of all the walkers that one engine takes before the next has its turn. */
const stepsInTurn = 60;
/** In metres. A walker that has fallen so far below its start begins again. */
const longestFall = 30;
const build = { careful: false, flies: false, radius: 0.3, speed: 4, stepHeight: 0.35, parts: [] };
const inputs = Array.from({ length: steps }, (_, step) =>
  Array.from({ length: walkers }, (_, body) => inputOf(body, step)),
);

/** Each mesh as one collider. @param {string} path @returns {Promise<import('./scenes.js').Level>} */
async function loadLevel(path) {
  const root = path.endsWith('.obj') ? new OBJLoader().parse(readFileSync(path, 'utf8')) : (await loadGltf(path)).scene;
  const world = new SceneWorld();
  const places = world.add(root).findPlaces(walkers);
  world.dispose();
  /** @type {import('./scenes.js').Level} */
  const level = { colliders: [], starts: inputs[0].map((_, body) => ({ ...places[body % places.length] })) };
  root.traverse((object) => {
    if (!('isMesh' in object)) return;
    const mesh = /** @type {import('three').Mesh} */ (object);
    const { index, attributes } = mesh.geometry;
    const numbers = Array.from({ length: attributes.position.count }, (_, vertex) => vertex);
    const vertices = numbers.flatMap((vertex) =>
      mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld).toArray(),
    );
    const pose = { position: { x: 0, y: 0, z: 0 }, quaternion: { x: 0, y: 0, z: 0, w: 1 } };
    level.colliders.push({ shape: { type: 'mesh', vertices, indices: index?.array ?? numbers }, pose });
  });
  return level;
}

/** @param {import('./scenes.js').Engine} engine @param {import('./scenes.js').Level} level */
function makeContender(engine, { colliders, starts }) {
  const stage = engine.makeStage();
  for (const { shape, pose } of colliders) stage.add(shape, pose, false);
  stage.step(dt);
  const bodies = starts.map(() => stage.spawn(build));
  const last = starts.map(() => new Vector3());
  const place = (/** @type {number} */ body) => bodies[body].place(last[body].copy(starts[body]));
  const contender = {
    stage,
    /** Microseconds of processor time in each run. @type {number[]} */
    times: [],
    /** Level metres, of all the walkers in the latest run. */
    travel: 0,
    reset() {
      bodies.forEach((_, body) => place(body));
      contender.times.push(0);
      contender.travel = 0;
    },
    /** The tally of travel is timed too, which can only make Gambol's lead look smaller. */
    takeTurn(/** @type {number} */ first) {
      const before = process.cpuUsage();
      for (let step = first; step < first + stepsInTurn; ++step) {
        stage.prepare?.(dt);
        for (let body = 0; body < bodies.length; ++body) {
          const { drive, feet } = bodies[body];
          drive(dt, inputs[step][body].move, inputs[step][body].jump);
          contender.travel += Math.sqrt((feet.x - last[body].x) ** 2 + (feet.z - last[body].z) ** 2);
          last[body].copy(feet);
          if (feet.y < starts[body].y - longestFall) place(body);
        }
      }
      const { user, system } = process.cpuUsage(before);
      contender.times[contender.times.length - 1] += user + system;
    },
  };
  return contender;
}

/** @type {(name: string, level: import('./scenes.js').Level, runs: number) => string[]} */
function race(name, level, runs) {
  const contenders = engines.map((engine) => makeContender(engine, level));
  // The first run is for the compilers.
  for (let run = 0; run <= runs; ++run) {
    for (const contender of contenders) contender.reset();
    for (let step = 0; step < steps; step += stepsInTurn) for (const contender of contenders) contender.takeTurn(step);
  }
  for (const { stage } of contenders) stage.dispose();
  const [ours, ...peers] = contenders.map(
    ({ times }) => times.slice(1).sort((a, b) => a - b)[runs >> 1] / (steps * walkers),
  );
  const travels = contenders.map(({ travel }) => (travel / walkers).toFixed(1));
  return [
    name,
    ...[ours, ...peers].map((time) => time.toPrecision(3)),
    `**${(Math.min(...peers) / ours).toFixed(1)}×**`,
    travels.join(', '),
  ];
}

const printRow = (/** @type {string[]} */ cells) => console.log(`| ${cells.join(' | ')} |`);

function printHead(/** @type {string[]} */ ...cells) {
  printRow(cells);
  console.log(`|${'---|'.repeat(cells.length)}`);
}

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '3' }, only: { type: 'string' }, 'jolt-simd': { type: 'boolean' } },
  allowPositionals: true,
});
if (values.only !== 'behaviour') {
  printHead('Level', 'Gambol', 'Rapier', 'Jolt', 'Beside the faster', 'Metres walked by each');
  for (const name of positionals.length > 0 ? positionals : ownLevels) {
    const level = ownLevels.includes(name)
      ? ownLevel(name)
      : await loadLevel(resolve(process.env.INIT_CWD ?? '', name));
    printRow(race(basename(name), level, Number(values.runs)));
  }
  console.log();
}
if (values.only !== 'times') {
  const columns = engines.map(behaviourOf);
  printHead('Scene', ...engines.map((engine) => engine.name));
  columns[0].forEach(({ scene }, row) =>
    printRow([scene, ...columns.map((rows) => (rows[row].fault ? `**fails**: ${rows[row].fault}` : 'passes'))]),
  );
}
// Jolt's threads would keep the process alive.
process.exit();

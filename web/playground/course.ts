// A run over the rooftops along -Z, with a place for each move. Only its ladder and its water are marked.

import * as THREE from 'three';
import { boxGeometry, Builder, palette, rodGeometry, street, type Triple } from './scenery.js';

export interface Checkpoint {
  /** Where the feet start again after a fall. */
  position: THREE.Vector3;
  /** How to go on from here. An action's name in braces stands for its key. */
  tip: string;
}

export interface Course {
  root: THREE.Object3D;
  /** The last is the finish. */
  checkpoints: Checkpoint[];
  cables: { from: THREE.Vector3; to: THREE.Vector3 }[];
  hooks: THREE.Vector3[];
  /** Puts what moves where it is after so many seconds. */
  animate?: (time: number) => void;
}

const cable: [from: Triple, to: Triple] = [
  [0, 10, -52],
  [0, 4.2, -80],
];
const hook: Triple = [0, 10, -120];
/** The ferry's middle at each end of its way, and its seconds there and back. */
const ferryEnds = [-146.1, -157.9];
const ferryPeriod = 10;

const stages: [position: Triple, tip: string][] = [
  [[0, 0, 4], 'Run at the orange duct, and press {traverse} to vault it.'],
  [[0, 0, -8], 'Keep running, and hold {crouch} to slide under the shutter.'],
  [[0, 0, -18], 'Press {jump} to clear the gap. Press it again in the air to go higher.'],
  [[0, 0, -32], 'Press {traverse} to mantle the terrace, and again to climb the tower. Or take the ladder.'],
  [[0, 7.5, -47], 'Stand under the cable, and press {traverse} to ride it.'],
  [[0, 1, -84], 'Jump along the pink wall, steering into it, to run on it.'],
  [[0, 1, -107], 'Jump, and press {traverse} to swing from the hook. {jump} lets go.'],
  [[0, 1, -135], 'Ride the ferry. If you miss it, jump twice and press {dash} to dash.'],
  [[0, 1, -164], 'Take a swim, or load a level of your own from About.'],
];

function addFirstRoofs(builder: Builder): void {
  builder.building([-6, -26], [6, 9], 0, palette.brick);
  builder.solid([-6, 0, -5.5], [6, 1, -5], palette.orange, 'plain');
  builder.solid([-3, 1.2, -14], [3, 3.4, -13.4], palette.teal, 'plain');
  for (const x of [-6, 3]) builder.solid([x, 0, -14.2], [x + 3, 3.8, -13.2], palette.plaster);
  // Stairs, for the feet to find.
  for (let step = 0; step < 6; ++step)
    builder.solid([3.4, 0, -2], [6, 0.2 * (step + 1), 3.4 - 0.4 * step], palette.plaster);
  builder.solid([-5.6, 0, -1], [-4, 1.3, 0.8], palette.slate);
  builder.solid([-5.6, 0, 1.2], [-4.6, 0.7, 2.2], palette.slate);

  builder.building([-6, -44], [6, -29], 0, palette.plaster);
  builder.solid([-6, 0, -44], [6, 1.4, -37], palette.plaster);
  builder.draw(boxGeometry([-6.02, 1.25, -37.3], [6.02, 1.41, -36.98]), palette.orange);
  builder.building([-6, -56], [6, -44], 7.5, palette.brick);
  builder.collide([3.55, 1.4, -44], [4.45, 7.5, -43.85], { climb: true });
  for (const x of [3.55, 4.45]) builder.draw(rodGeometry([x, 1.4, -43.88], [x, 7.5, -43.88], 0.04), palette.yellow);
  for (let y = 1.7; y < 7.5; y += 0.3)
    builder.draw(rodGeometry([3.55, y, -43.88], [4.45, y, -43.88], 0.025), palette.yellow);
}

/** Two posts and a beam across the course. */
function addGantry(builder: Builder, [x, top, z]: Triple, foot: number, halfWidth: number, color: number): void {
  for (const side of [x - halfWidth, x + halfWidth])
    builder.solid([side - 0.15, foot, z - 0.15], [side + 0.15, top, z + 0.15], color, 'plain');
  builder.draw(boxGeometry([x - halfWidth - 0.3, top, z - 0.2], [x + halfWidth + 0.3, top + 0.35, z + 0.2]), color);
}

function addLastRoofs(builder: Builder): void {
  builder.draw(rodGeometry(...cable, 0.03), palette.ink);
  addGantry(builder, cable[0], 7.5, 2.5, palette.yellow);
  addGantry(builder, cable[1], 1, 2.5, palette.yellow);
  builder.building([-6, -94], [6, -73], 1, palette.slate);
  builder.solid([2, -2, -105], [2.5, 6, -91], palette.pink);
  builder.building([-6, -114], [6, -101], 1, palette.plaster);

  builder.draw(new THREE.TorusGeometry(0.3, 0.07).translate(...hook), palette.orange);
  addGantry(builder, [0, hook[1] + 0.3, hook[2]], street, 7, palette.yellow);
  builder.building([-6, -144], [6, -126], 1, palette.brick);

  builder.building([-8, -182], [8, -160], 1, palette.plaster);
  addGantry(builder, [0, 5, -164], 1, 3, palette.orange);
  // A pool, with steps up to it.
  for (let step = 0; step < 8; ++step)
    builder.solid([-5, 1, -171], [5, 1.25 + 0.25 * step, -167 - 0.45 * step], palette.roof);
  for (const x of [-5, 4.5]) builder.solid([x, 1, -180], [x + 0.5, 3, -171], palette.teal);
  builder.solid([-5, 1, -180.5], [5, 3, -180], palette.teal);
}

function addSkyline(builder: Builder): void {
  const colors = [palette.brick, palette.plaster, palette.slate, palette.slate];
  let seed = 1;
  const random = (low: number, high: number) => low + (high - low) * THREE.MathUtils.seededRandom(seed++);
  for (let z = 50; z > -260; z -= 23) {
    for (const x of [-78, -51, -25, 0, 25, 51, 78]) {
      if (x === 0 && z < 30 && z > -200) continue;
      const [half, shift] = [3.2 * Math.round(random(1.5, 2.5)), random(-3, 3)];
      const roof = Math.abs(x) === 25 ? random(-20, 3) : random(-8, 30);
      const color = colors[Math.floor(random(0, colors.length))];
      builder.building([x + shift - half, z - half], [x + shift + half, z + half], roof, color, false);
      builder.draw(boxGeometry([x + shift - 2, roof, z - 1], [x + shift + 1, roof + random(1, 3), z + 2]), color);
    }
  }
}

export function buildCourse(): Course {
  const builder = new Builder();
  addFirstRoofs(builder);
  addLastRoofs(builder);
  addSkyline(builder);

  const ferry = new THREE.Mesh(
    boxGeometry([-2, -0.5, -2], [2, 0, 2]),
    new THREE.MeshLambertMaterial({ color: palette.teal }),
  );
  ferry.userData = { collider: 'box' };
  const water = new THREE.MeshLambertMaterial({ color: palette.water, transparent: true, opacity: 0.7 });
  const pool = Object.assign(new THREE.Mesh(boxGeometry([-4.5, 1, -180], [4.5, 2.85, -171]), water), {
    userData: { water: true },
  });
  const animate = (time: number) => {
    const swing = 0.5 - 0.6 * Math.cos((2 * Math.PI * time) / ferryPeriod);
    ferry.position.set(0, 1, THREE.MathUtils.lerp(ferryEnds[0], ferryEnds[1], THREE.MathUtils.smoothstep(swing, 0, 1)));
  };
  animate(0);
  return {
    root: builder.finish().add(ferry, pool),
    checkpoints: stages.map(([position, tip]) => ({ position: new THREE.Vector3(...position), tip })),
    cables: [{ from: new THREE.Vector3(...cable[0]), to: new THREE.Vector3(...cable[1]) }],
    hooks: [new THREE.Vector3(...hook)],
    animate,
  };
}

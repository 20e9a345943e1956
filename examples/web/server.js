// A character in plain Node, which is rolled back and runs again to a bit-identical state.

// [server]
import { Character, init, World } from 'gambol';

await init();
const world = new World();
world.addCollider({ type: 'box', size: { x: 40, y: 1, z: 40 } }, { position: { x: 0, y: -0.5, z: 0 } });
const hero = new Character(world, { walkSpeed: 5, moves: ['air_jump'], airJump: { count: 2 } });
hero.onEvent = (event) => console.log(event.type);

function play() {
  for (let tick = 0; tick < 120; ++tick) {
    hero.input.move.set(0, 0, -1);
    hero.input.jump = tick === 30;
    world.step(1 / 60);
    hero.step(1 / 60);
  }
  return hero.hash();
}

const snapshot = hero.save();
const first = play();
hero.load(snapshot);
console.log(play() === first ? 'deterministic' : 'diverged');
world.dispose(); // With all that was made from it.
// [/server]

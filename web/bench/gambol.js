import { Character, init, World } from 'gambol';

await init();

/** As the peers do, it takes up each heading at once. */
const instant = { acceleration: 10000, braking: 10000, airControl: 1, jumpGrace: 0, jumpBuffer: 0 };

/** @type {import('./scenes.js').Engine} */
export const gambol = {
  name: 'Gambol',
  isPeer: false,
  takesParts: true,
  makeStage() {
    const world = new World();
    return {
      add: (shape, pose) => void world.addCollider(shape, pose),
      move: (body, { position, quaternion }) => world.moveCollider(body, position, quaternion),
      step: (dt) => world.step(dt),
      prepare: (dt) => world.step(dt),
      dispose: () => world.dispose(),
      spawn({ flies, radius, speed, stepHeight, parts }) {
        const hero = new Character(world, { ...instant, radius, walkSpeed: speed, stepHeight, part: parts });
        hero.input.mode = flies ? 'flying' : null;
        return {
          feet: hero.position,
          place: (position) => hero.teleport(position),
          rotation: () => hero.quaternion,
          grounded: () => hero.grounded,
          drive(dt, move, jump, turn) {
            hero.input.move.copy(move);
            hero.input.jump = jump;
            if (flies) hero.input.turn = turn ?? null;
            hero.step(dt);
          },
        };
      },
    };
  },
};

// A character that pushes one of Rapier's crates.

// [rapier]
import RAPIER from '@dimforge/rapier3d-compat';
import { Character, init } from 'gambol';
import { RapierWorld } from 'gambol/rapier';

await Promise.all([init(), RAPIER.init()]);
const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
physics.createCollider(RAPIER.ColliderDesc.cuboid(20, 0.5, 20).setTranslation(0, -0.5, 0));
const crate = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, 0.5, -2));
physics.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(20), crate);

const world = new RapierWorld(physics);
const hero = new Character(world, { groups: 0x0001_ffff });
hero.input.move.set(0, 0, -1);
for (let tick = 0; tick < 180; ++tick) {
  physics.step();
  world.step();
  hero.step(physics.timestep);
}
console.log(crate.translation().z < -4 ? 'pushed' : 'not pushed');
// [/rapier]

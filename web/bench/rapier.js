import RAPIER from '@dimforge/rapier3d-compat';
import { standard } from './scenes.js';

await RAPIER.init();
const { ColliderDesc, RigidBodyDesc } = RAPIER;

/** In metres: the gap that it keeps, as in Rapier's guide, and the narrowest tread that it steps onto. */
const offset = 0.01;
const narrowestTread = 0.05;
/** Walkers meet the level and not each other. */
const walkerGroups = 0x0002_0001;

/** @param {import('gambol').Shape} shape */
function descriptionOf(shape) {
  switch (shape.type) {
    case 'box':
      return ColliderDesc.cuboid(shape.size.x / 2, shape.size.y / 2, shape.size.z / 2);
    case 'cylinder':
      return ColliderDesc.cylinder(shape.height / 2, shape.radius);
    case 'convex':
      return ColliderDesc.convexHull(Float32Array.from(shape.points));
    case 'mesh':
      return ColliderDesc.trimesh(Float32Array.from(shape.vertices), Uint32Array.from(shape.indices));
    case 'heightField': {
      const { side, spacing, heights } = shape;
      const width = (side - 1) * spacing;
      const byColumn = Float32Array.from(heights, (_, at) => heights[(at % side) * side + Math.floor(at / side)]);
      return ColliderDesc.heightfield(side - 1, side - 1, byColumn, { x: width, y: 1, z: width }).setTranslation(
        width / 2,
        0,
        width / 2,
      );
    }
    default:
      return null;
  }
}

/** @type {(world: RAPIER.World, build: import('./scenes.js').Build) => import('./scenes.js').Walker} */
function spawn(world, { careful, radius, speed, stepHeight }) {
  const controller = world.createCharacterController(offset);
  controller.enableAutostep(stepHeight, narrowestTread, false);
  controller.enableSnapToGround(standard.snap);
  controller.setMaxSlopeClimbAngle(standard.maxSlope);
  controller.setMinSlopeSlideAngle(standard.maxSlope);
  const collider = world.createCollider(
    ColliderDesc.capsule(standard.height / 2 - radius, radius).setCollisionGroups(walkerGroups),
  );
  const [feet, center, wanted, made] = [0, 1, 2, 3].map(() => new RAPIER.Vector3(0, 0, 0));
  let [rising, grounded] = [0, false];
  const moveBy = (/** @type {RAPIER.Vector} */ travel) => {
    center.x = feet.x += travel.x;
    center.y = (feet.y += travel.y) + standard.height / 2;
    center.z = feet.z += travel.z;
    collider.setTranslation(center);
  };
  return {
    feet,
    rotation: () => collider.rotation(),
    grounded: () => grounded,
    place(position) {
      Object.assign(feet, position);
      moveBy({ x: 0, y: 0, z: 0 });
      [rising, grounded] = [0, false];
    },
    drive(dt, move, jump) {
      if (grounded && rising <= 0) rising = jump ? standard.jumpSpeed : 0;
      // With care, gravity does not press a standing body into its floor, and the snap alone holds it down.
      if (!careful || !grounded || rising > 0) rising -= standard.gravity * dt;
      wanted.x = move.x * speed * dt;
      wanted.y = rising * dt;
      wanted.z = move.z * speed * dt;
      controller.computeColliderMovement(collider, wanted, undefined, walkerGroups);
      moveBy(controller.computedMovement(made));
      grounded = controller.computedGrounded();
      // It has met a ceiling.
      if (rising > 0 && made.y < wanted.y / 2) rising = 0;
    },
  };
}

/** @type {import('./scenes.js').Engine} */
export const rapier = {
  name: 'Rapier KinematicCharacterController',
  isPeer: true,
  takesParts: false,
  makeStage() {
    const world = new RAPIER.World({ x: 0, y: -standard.gravity, z: 0 });
    /** @type {RAPIER.RigidBody[]} */
    const bodies = [];
    return {
      add(shape, { position, quaternion }, moves) {
        const description = descriptionOf(shape);
        if (!description) throw new Error(`Rapier refuses a ${shape.type}`);
        const body = (moves ? RigidBodyDesc.kinematicPositionBased() : RigidBodyDesc.fixed()).setRotation(quaternion);
        bodies.push(world.createRigidBody(body.setTranslation(position.x, position.y, position.z)));
        world.createCollider(description, bodies.at(-1));
      },
      move(body, { position, quaternion }) {
        bodies[body - 1].setNextKinematicTranslation(position);
        bodies[body - 1].setNextKinematicRotation(quaternion);
      },
      step(dt) {
        world.timestep = dt;
        world.step();
      },
      spawn: (build) => spawn(world, build),
      dispose: () => world.free(),
    };
  },
};

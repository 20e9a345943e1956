// Set up as apps/bench/jolt/virtual_runners.cpp is. What is made once for a scene is left to the end of the process.

import { Quaternion, Vector3 } from 'three';
import { standard } from './scenes.js';

// Only its multithreaded build has SIMD, and a page can use that one only if it is isolated from other origins.
const hasSimd = process.argv.includes('--jolt-simd');
const { default: initJolt } = await (hasSimd ? import('jolt-physics/wasm-compat-multithread') : import('jolt-physics'));
const Jolt = await initJolt();
const [fixedLayer, movingLayer] = [0, 1];

/** @typedef {import('./scenes.js').Vector} Vector */
const vec3 = (/** @type {Vector} */ { x, y, z }) => new Jolt.Vec3(x, y, z);
const rvec3 = (/** @type {Vector} */ { x, y, z }) => new Jolt.RVec3(x, y, z);
const quat = (/** @type {import('gambol').QuaternionLike} */ { x, y, z, w }) => new Jolt.Quat(x, y, z, w);

function makeInterface() {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(fixedLayer, movingLayer);
  pairs.EnableCollision(movingLayer, movingLayer);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [fixedLayer, movingLayer])
    layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  const settings = new Jolt.JoltSettings();
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  return new Jolt.JoltInterface(settings);
}

const physics = makeInterface();
const system = physics.GetPhysicsSystem();
const bodies = system.GetBodyInterface();
const allocator = physics.GetTempAllocator();
const broadFilter = new Jolt.DefaultBroadPhaseLayerFilter(physics.GetObjectVsBroadPhaseLayerFilter(), movingLayer);
const layerFilter = new Jolt.DefaultObjectLayerFilter(physics.GetObjectLayerPairFilter(), movingLayer);
const [bodyFilter, shapeFilter] = [new Jolt.BodyFilter(), new Jolt.ShapeFilter()];
const [gravity, zero, velocity] = [
  new Jolt.Vec3(0, -standard.gravity, 0),
  new Jolt.Vec3(0, 0, 0),
  new Jolt.Vec3(0, 0, 0),
];

/** @param {import('gambol').Shape} shape */
function settingsOf(shape) {
  switch (shape.type) {
    case 'box':
      return new Jolt.BoxShapeSettings(vec3(new Vector3().copy(shape.size).divideScalar(2)));
    case 'cylinder':
      return new Jolt.CylinderShapeSettings(shape.height / 2, shape.radius);
    case 'convex': {
      const hull = new Jolt.ConvexHullShapeSettings();
      for (let at = 0; at < shape.points.length; at += 3)
        hull.mPoints.push_back(vec3(new Vector3().fromArray(shape.points, at)));
      return hull;
    }
    case 'mesh': {
      const { vertices: points, indices } = shape;
      const [vertices, triangles] = [new Jolt.VertexList(), new Jolt.IndexedTriangleList()];
      for (let at = 0; at < points.length; at += 3)
        vertices.push_back(new Jolt.Float3(points[at], points[at + 1], points[at + 2]));
      for (let at = 0; at < indices.length; at += 3)
        triangles.push_back(new Jolt.IndexedTriangle(indices[at], indices[at + 1], indices[at + 2], 0));
      return new Jolt.MeshShapeSettings(vertices, triangles, new Jolt.PhysicsMaterialList());
    }
    case 'heightField': {
      const terrain = new Jolt.HeightFieldShapeSettings();
      terrain.mScale.Set(shape.spacing, 1, shape.spacing);
      terrain.mSampleCount = shape.side;
      for (const height of Array.from(shape.heights)) terrain.mHeightSamples.push_back(height);
      return terrain;
    }
    default:
      throw new Error(`no scene has a ${shape.type}`);
  }
}

/** @param {import('./scenes.js').Build} build */
function shapeOf({ parts, radius }) {
  const compound = new Jolt.StaticCompoundShapeSettings();
  for (const part of parts.length > 0 ? parts : [{ a: [0, radius, 0], b: [0, standard.height - radius, 0], radius }]) {
    const [a, b] = [new Vector3(...part.a), new Vector3(...part.b)];
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), b.clone().sub(a).normalize());
    compound.AddShape(
      vec3(a.clone().lerp(b, 0.5)),
      quat(turn),
      new Jolt.CapsuleShapeSettings(a.distanceTo(b) / 2, part.radius),
      0,
    );
  }
  return compound.Create().Get();
}

/** Keeps a character without input from sliding down a slope that it can stand on, in the way of Jolt's own sample. */
function makeFoothold(
  /** @type {InstanceType<typeof Jolt.CharacterVirtual>} */ character,
  /** @type {() => boolean} */ isIdle,
) {
  const listener = new Jolt.CharacterContactListenerJS();
  for (const kind of ['Contact', 'CharacterContact']) {
    const ignored = ['Added', 'Persisted', 'Removed', 'Solve'].map((event) => [`On${kind}${event}`, () => {}]);
    Object.assign(listener, Object.fromEntries(ignored), { [`On${kind}Validate`]: () => true });
  }
  listener.OnAdjustBodyVelocity = () => {};
  listener.OnContactSolve = (/** @type {number[]} */ ...addresses) => {
    const [normal, contactVelocity, , , result] = addresses.slice(4);
    const at = (/** @type {number} */ address) => Jolt.wrapPointer(address, Jolt.Vec3);
    if (isIdle() && at(contactVelocity).IsNearZero() && !character.IsSlopeTooSteep(at(normal))) at(result).Set(0, 0, 0);
  };
  return listener;
}

/** @param {import('./scenes.js').Build} build @returns {import('./scenes.js').Walker} */
function spawn(build) {
  const { careful, flies, speed } = build;
  const settings = new Jolt.CharacterVirtualSettings();
  settings.mShape = shapeOf(build);
  settings.mMaxSlopeAngle = flies ? 0 : standard.maxSlope;
  if (!flies) settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -build.radius);
  settings.mEnhancedInternalEdgeRemoval = careful;
  const update = new Jolt.ExtendedUpdateSettings();
  update.mWalkStairsStepUp = new Jolt.Vec3(0, build.stepHeight, 0);
  update.mStickToFloorStepDown = new Jolt.Vec3(0, -standard.snap, 0);
  const character = new Jolt.CharacterVirtual(settings, new Jolt.RVec3(0, 0, 0), new Jolt.Quat(0, 0, 0, 1), system);
  const padding = character.GetCharacterPadding();
  let isIdle = false;
  if (careful) character.SetListener(makeFoothold(character, () => isIdle));
  system.OptimizeBroadPhase();

  const [feet, rotation] = [new Vector3(), new Quaternion()];
  const grounded = () => character.GetGroundState() === Jolt.EGroundState_OnGround;

  /** @type {import('./scenes.js').Walker['drive']} */
  function fly(dt, _move, _jump, turn) {
    const axis = new Vector3().copy(turn ?? feet);
    rotation.premultiply(new Quaternion().setFromAxisAngle(axis.clone().normalize(), axis.length() * dt));
    character.SetRotation(quat(rotation));
    character.Update(dt, zero, broadFilter, layerFilter, bodyFilter, shapeFilter, allocator);
  }

  /** @type {import('./scenes.js').Walker['drive']} */
  function walk(dt, move, jump) {
    if (careful) {
      character.UpdateGroundVelocity();
      isIdle = move.x === 0 && move.z === 0 && character.IsSupported();
    }
    let x = move.x * speed;
    let y = character.GetLinearVelocity().GetY();
    let z = move.z * speed;
    const ground = character.GetGroundVelocity();
    if (grounded() && y - ground.GetY() < 0.1) {
      x += ground.GetX();
      y = ground.GetY() + (jump ? standard.jumpSpeed : 0);
      z += ground.GetZ();
    }
    velocity.Set(x, y - standard.gravity * dt, z);
    character.SetLinearVelocity(velocity);
    character.ExtendedUpdate(dt, gravity, update, broadFilter, layerFilter, bodyFilter, shapeFilter, allocator);
  }

  return {
    feet,
    grounded,
    rotation: () => rotation,
    place(position) {
      feet.copy(position);
      character.SetPosition(rvec3({ ...position, y: position.y - padding }));
      character.SetLinearVelocity(zero);
      character.RefreshContacts(broadFilter, layerFilter, bodyFilter, shapeFilter, allocator);
    },
    drive(dt, move, jump, turn) {
      (flies ? fly : walk)(dt, move, jump, turn);
      const position = character.GetPosition();
      feet.set(position.GetX(), position.GetY() + padding, position.GetZ());
    },
  };
}

/** One stage at a time. @type {import('./scenes.js').Engine} */
export const jolt = {
  name: 'jolt-physics CharacterVirtual',
  isPeer: true,
  takesParts: true,
  makeStage() {
    /** @type {InstanceType<typeof Jolt.BodyID>[]} */
    const ids = [];
    return {
      add(shape, { position, quaternion }, moves) {
        const made = settingsOf(shape).Create();
        if (made.HasError()) throw new Error(made.GetError().c_str());
        const motion = moves ? Jolt.EMotionType_Kinematic : Jolt.EMotionType_Static;
        const body = new Jolt.BodyCreationSettings(
          made.Get(),
          rvec3(position),
          quat(quaternion),
          motion,
          moves ? movingLayer : fixedLayer,
        );
        body.mAllowSleeping = false;
        ids.push(new Jolt.BodyID(bodies.CreateAndAddBody(body, Jolt.EActivation_Activate).GetIndexAndSequenceNumber()));
      },
      setVelocity: (body, linear, angular) =>
        bodies.SetLinearAndAngularVelocity(ids[body - 1], vec3(linear), vec3(angular)),
      move: (body, { position, quaternion }, dt) =>
        bodies.MoveKinematic(ids[body - 1], rvec3(position), quat(quaternion), dt),
      step: (dt) => physics.Step(dt, 1),
      spawn,
      dispose() {
        for (const id of ids) {
          bodies.RemoveBody(id);
          bodies.DestroyBody(id);
        }
      },
    };
  },
};

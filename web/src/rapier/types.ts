// The parts of Rapier's API that are used. Any build of Rapier fits these types, so the package imports none.

import type { QuaternionLike, Vector3Like } from '../math.js';

interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface RapierBody {
  isFixed(): boolean;
  isDynamic(): boolean;
  isSleeping(): boolean;
  isEnabled(): boolean;
  mass(): number;
  worldCom(target?: Vector): Vector3Like;
  linvel(target?: Vector): Vector3Like;
  angvel(target?: Vector): Vector3Like;
  applyImpulseAtPoint(impulse: Vector, point: Vector, wakeUp: boolean): void;
}

export interface RapierCollider {
  readonly shape: { readonly type: number };
  clearShapeCache(): void;
  parent(): RapierBody | null;
  isEnabled(): boolean;
  isValid(): boolean;
  isSensor(): boolean;
  isDeformable?(): boolean;
  softBody?(): number | null;
  collisionGroups(): number;
  friction(): number;
  volume(): number;
  translation(target?: Vector): Vector3Like;
  rotation(target?: Vector & { w: number }): QuaternionLike;
}

export interface RapierSoftBody {
  meshOfCollider(collider: RapierCollider): number | null;
  meshVertices(mesh: number): Float32Array;
  meshIndices(mesh: number): Uint32Array;
}

export interface RapierPhysics<Collider extends RapierCollider> {
  readonly timestep: number;
  getSoftBody?(handle: number): RapierSoftBody | null;
  forEachCollider(visit: (collider: Collider) => void): void;
}

// The package has no maths of its own. It takes anything shaped like three.js's or Rapier's vectors.

export interface Vector3Like {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface QuaternionLike extends Vector3Like {
  readonly w: number;
}

export interface Pose {
  readonly position: Vector3Like;
  readonly quaternion: QuaternionLike;
}

/** A `THREE.Object3D`, or anything else that can be put somewhere. */
export interface Placeable {
  readonly position: { copy(position: Vector3Like): unknown };
  readonly quaternion: { copy(quaternion: QuaternionLike): unknown };
}

export type Vector2Value = { readonly x: number; readonly y: number } | readonly number[];
export type Vector3Value = Vector3Like | readonly number[];
/** Degrees about X, Y and Z, applied in three.js's order 'YXZ'. */
export type Degrees = readonly number[];

/** Settings with every field given. */
export type Whole<T> = T extends Vector2Value | readonly unknown[]
  ? T
  : T extends object
    ? { [Key in keyof T]-?: Whole<T[Key]> }
    : T;

// Both classes declare their fields, so that each holds a number from the start and is never boxed.

export class Vector implements Vector3Like {
  declare x: number;
  declare y: number;
  declare z: number;

  constructor(x = 0, y = 0, z = 0) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(other: Vector3Like): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    return this;
  }
}

export class Rotation implements QuaternionLike {
  declare x: number;
  declare y: number;
  declare z: number;
  declare w: number;

  constructor() {
    this.x = 0;
    this.y = 0;
    this.z = 0;
    this.w = 1;
  }

  copy(other: QuaternionLike): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    this.w = other.w;
    return this;
  }
}

export const origin: Vector3Like = new Vector();
export const identity: QuaternionLike = new Rotation();

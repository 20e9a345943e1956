import { putRotation, putVector, Writer } from '../channel.js';
import type { ColliderSettings } from '../generated/settings.js';
import { Rotation, Vector, type Vector3Like } from '../math.js';
import { channel, wasm } from '../wasm.js';
import { World, type Body } from '../world.js';
import { isResizable, piecesOf, softMesh, softPiece, writeExactShape, type ExactShape, type Piece } from './shapes.js';
import type { RapierBody, RapierCollider, RapierPhysics } from './types.js';

export interface RapierOptions<Collider> {
  /** Tags, a layer and the like for a collider, asked as it appears or changes. With null, Gambol does not see it. */
  surfaceOf?: (collider: Collider) => ColliderSettings | null | undefined;
  /** Asked as a collider appears. With true, steps spend no time on it, and notice nothing of it but its removal. */
  neverChanges?: (collider: Collider) => boolean;
}

/** What Gambol holds of one collider. */
class Mirror {
  pieces: (Omit<Piece, 'shape'> & { body: Body })[] = [];
  readonly position = new Vector(NaN);
  readonly rotation = new Rotation();
  groups = 0;
  /** The step in which it was last seen. */
  seen = 0;
  neverChanges = false;
  /** In metres, how far a soft mesh may reach before it needs a larger box. It is 0 for a rigid shape. */
  room = 0;
  // The mirror is rebuilt if any of these changes.
  declare readonly shape: RapierCollider['shape'];
  declare readonly isSensor: boolean;
  declare readonly isFixed: boolean;
  declare readonly volume: number;
  declare readonly friction: number;

  constructor(collider: RapierCollider, isFixed: boolean) {
    this.shape = collider.shape;
    this.isSensor = collider.isSensor();
    this.isFixed = isFixed;
    this.volume = isResizable(this.shape) ? collider.volume() : 0;
    this.friction = collider.friction();
  }

  matches(collider: RapierCollider, isFixed: boolean): boolean {
    const isAlike =
      isFixed === this.isFixed && collider.isSensor() === this.isSensor && collider.friction() === this.friction;
    return isAlike && collider.shape === this.shape && (this.volume === 0 || collider.volume() === this.volume);
  }
}

/** A soft mesh gets a box this many times its reach, so that it keeps its id as it deforms. */
const roomToDeform = 2;
const scratch = new Vector();
const scratchRotation = new Rotation();
const isSame = (a: Vector3Like, b: Vector3Like) => a.x === b.x && a.y === b.y && a.z === b.z;

/**
 * A world that follows a Rapier world. Characters collide with its colliders by their groups, ride its kinematic bodies
 * and push its dynamic ones. Its sensors are triggers.
 */
export class RapierWorld<Collider extends RapierCollider = RapierCollider> extends World {
  readonly #mirrors = new Map<Collider, Mirror>();
  readonly #colliders = new Map<Body, Collider>();
  readonly #options: RapierOptions<Collider>;
  #steps = 0;
  #seen = 0;

  /** @param physics After Rapier restores a snapshot, assign the world that it gives. */
  constructor(
    public physics: RapierPhysics<Collider>,
    options: RapierOptions<Collider> = {},
  ) {
    super();
    this.#options = options;
    try {
      this.#follow();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Copies every change from Rapier. Call it after Rapier's step, and before the characters'. */
  override step(dt: number = this.physics.timestep): void {
    this.#follow();
    super.step(dt);
  }

  /** The collider that a character stands on, or that an event or a hit names. */
  colliderOf(body: Body): Collider | undefined {
    this.requireAlive();
    return this.#colliders.get(body);
  }

  /** The ids that a Rapier collider has in this world, for a filter to ignore. A compound shape has several. */
  bodiesOf(collider: Collider): Body[] {
    this.requireAlive();
    return this.#mirrors.get(collider)?.pieces.map((piece) => piece.body) ?? [];
  }

  /** @internal */
  override applyImpulse(body: Body, point: Vector, impulse: Vector): void {
    const collider = this.#colliders.get(body);
    // An event's handler may have removed it since the world's step.
    if (collider?.isValid()) collider.parent()?.applyImpulseAtPoint(impulse, point, true);
  }

  #follow(): void {
    this.requireAlive();
    ++this.#steps;
    this.#seen = 0;
    this.physics.forEachCollider(this.#visit);
    if (this.#seen === this.#mirrors.size) return;
    for (const [collider, mirror] of this.#mirrors) if (mirror.seen !== this.#steps) this.#forget(collider);
  }

  readonly #visit = (collider: Collider): void => {
    const known = this.#mirrors.get(collider);
    const mirror = known?.neverChanges ? known : this.#refresh(collider, known);
    if (!mirror) return;
    mirror.seen = this.#steps;
    ++this.#seen;
  };

  /** Returns nothing for a collider that is disabled. */
  #refresh(collider: Collider, known: Mirror | undefined): Mirror | undefined {
    const parent = collider.parent();
    if (!collider.isEnabled() || parent?.isEnabled() === false) return undefined;
    const isFixed = parent?.isFixed() ?? true;
    const mirror =
      known?.matches(collider, isFixed) && this.#deform(collider, known) ? known : this.#make(collider, isFixed);

    const position = collider.translation(scratch);
    const rotation = collider.rotation(scratchRotation);
    const groups = collider.collisionGroups() | 0;
    const isInPlace =
      isSame(position, mirror.position) && isSame(rotation, mirror.rotation) && rotation.w === mirror.rotation.w;
    if (isFixed && isInPlace && groups === mirror.groups) return mirror;
    mirror.position.copy(position);
    mirror.rotation.copy(rotation);
    mirror.groups = groups;
    this.#place(mirror, isFixed ? null : parent);
    return mirror;
  }

  #softMeshOf(collider: Collider): ReturnType<typeof softMesh> | undefined {
    const handle = collider.isDeformable?.() ? collider.softBody?.() : null;
    const body = typeof handle === 'number' ? this.physics.getSoftBody?.(handle) : null;
    return body ? softMesh(body, collider) : undefined;
  }

  /** Brings a soft mesh up to date. Returns false if it has outgrown its box. */
  #deform(collider: Collider, { room, pieces }: Mirror): boolean {
    if (room === 0 || collider.parent()?.isSleeping()) return true;
    const mesh = this.#softMeshOf(collider);
    if (!mesh || !(mesh.reach <= room)) return false;
    this.#setExactShape(pieces[0].body, mesh.exact);
    return true;
  }

  #setExactShape(body: Body, shape: ExactShape): void {
    writeExactShape(new Writer().number(body), shape);
    wasm.world_set_exact_shape(this.address);
  }

  #place(mirror: Mirror, moving: RapierBody | null): void {
    putVector(8, mirror.position);
    putRotation(11, mirror.rotation);
    channel[15] = mirror.groups >>> 0;
    if (moving) {
      channel[16] = moving.isDynamic() ? moving.mass() : 0;
      putVector(17, moving.worldCom(scratch));
      putVector(20, moving.linvel(scratch));
      putVector(23, moving.angvel(scratch));
    }
    for (let index = 0; index < mirror.pieces.length; ++index) {
      const piece = mirror.pieces[index];
      channel[0] = piece.body;
      putVector(1, piece.position);
      putRotation(4, piece.quaternion);
      wasm.world_mirror(this.address, !moving);
    }
  }

  #make(collider: Collider, isFixed: boolean): Mirror {
    this.#forget(collider);
    // Rapier keeps the shape that it was given, though it may since have been resized.
    if (isResizable(collider.shape)) collider.clearShapeCache();
    const mirror = new Mirror(collider, isFixed);
    const given = this.#options.surfaceOf?.(collider);
    const isZone = given?.tags?.some((tag) => tag === 'water' || tag === 'gravity');
    const tags = [...(given?.tags ?? []), ...(mirror.isSensor && !isZone ? (['trigger'] as const) : [])];
    // It is kept from the start, so that a shape that is refused throws once, and not in every step.
    this.#mirrors.set(collider, mirror);
    const soft = given === null ? undefined : this.#softMeshOf(collider);
    const room = roomToDeform * (soft?.reach ?? 0);
    const pieces = soft ? [softPiece(soft.exact, room)] : given === null ? [] : piecesOf(mirror.shape);
    for (const { shape, exact, position, quaternion } of pieces) {
      // A zone needs an inside.
      const solid =
        mirror.isSensor && shape.type === 'mesh' ? ({ type: 'convex', points: shape.vertices } as const) : shape;
      const body = this.addCollider(solid, { friction: mirror.friction, ...given, tags });
      if (exact) this.#setExactShape(body, exact);
      mirror.pieces.push({ body, position: new Vector().copy(position), quaternion: new Rotation().copy(quaternion) });
      this.#colliders.set(body, collider);
    }
    mirror.room = room;
    mirror.neverChanges = this.#options.neverChanges?.(collider) ?? false;
    return mirror;
  }

  #forget(collider: Collider): void {
    for (const { body } of this.#mirrors.get(collider)?.pieces ?? []) {
      this.removeCollider(body);
      this.#colliders.delete(body);
    }
    this.#mirrors.delete(collider);
  }
}

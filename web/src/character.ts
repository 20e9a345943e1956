import { check, checkSettings, getRotation, getVector, putRotation, putVector, Reader, Writer } from './channel.js';
import {
  addedMoves,
  bodyEventTypes,
  modes,
  moveEventTypes,
  parkourMoves,
  reasons,
  type AddedMove,
  type Assembly,
  type BodyEventType,
  type CharacterSettings,
  type LayeredMove,
  type Mode,
  type MoveEventType,
  type ParkourMove,
  type Reason,
} from './generated/settings.js';
import { Input, takeInput } from './input.js';
import { identity, Rotation, Vector, type Placeable, type QuaternionLike, type Vector3Like } from './math.js';
import { checkSeconds, Configurable } from './resource.js';
import { channel, GambolError, wasm } from './wasm.js';
import type { Body, World } from './world.js';

export type Move = ParkourMove | AddedMove;

/** For the setting `moves`. */
export const allMoves: readonly AddedMove[] = addedMoves;

const moves: readonly Move[] = [...parkourMoves, ...addedMoves];
const eventTypes = [...bodyEventTypes, ...moveEventTypes];
/** Far more than any state takes. */
const longestSnapshot = 1 << 20;

/** One object serves for all of a character's events, so copy what you keep. */
export class CharacterEvent {
  type: BodyEventType | MoveEventType = 'jumped';
  /** The move that the event is about, or 'none'. */
  move: Move = 'none';
  /** Why a move was refused or interrupted. */
  reason: Reason = 'none';
  /** The other body, or 0. */
  body: Body = 0;
  readonly point = new Vector();
  readonly normal = new Vector();
  /** The speed of a landing or a hit, in m/s. */
  speed = 0;
  /** The index of the capsule. */
  part = 0;
}

const point = new Vector();
const impulse = new Vector();
const rotation = new Rotation();

/** A body that walks, jumps, swims and flies. Its position is that of its feet, and it faces along its -Z. */
export class Character extends Configurable<CharacterSettings> {
  readonly input = new Input();
  /** Called after a step, for each thing that happened in it. */
  onEvent: ((event: Readonly<CharacterEvent>) => void) | null = null;
  /** The id that stands for this character in events and hits. */
  readonly body: Body;

  // These are the results of the last step. Writing to them has no effect on the character.
  readonly position: Vector3Like = new Vector();
  readonly quaternion: QuaternionLike = new Rotation();
  /** The velocity in m/s, including that of the platform that the character stands on. */
  readonly velocity: Vector3Like = new Vector();
  readonly mode: Mode = 'walking';
  readonly grounded: boolean = false;
  readonly crouched: boolean = false;
  /** The capsule's current height, in metres. */
  declare readonly height: number;
  /** The body that the character stands on, or 0. */
  readonly ground: Body = 0;
  readonly groundNormal: Vector3Like = new Vector();
  /** The direction opposite to gravity. */
  readonly up: Vector3Like = new Vector();
  /** The move that is under way, or 'none'. */
  readonly move: Move = 'none';
  /** Whether the character is on a wall or a ledge. */
  readonly climbing: boolean = false;
  /** The normal of the wall that the character climbs. */
  readonly wallNormal: Vector3Like = new Vector();

  readonly #event = new CharacterEvent();

  constructor(
    readonly world: World,
    settings: CharacterSettings = {},
  ) {
    const gap = world.members.indexOf(undefined);
    const member = gap < 0 ? world.members.length : gap;
    super('Character', 'character', () => wasm.character_new(world.address, member), world);
    this.height = 0;
    this.body = -1 - member;
    world.members[member] = this;
    this.configureOrDispose(settings);
  }

  override configure(settings: CharacterSettings): void {
    super.configure(settings);
    this.#readState();
  }

  /** Puts the character at rest at `position`, with no interpolation. A flying character goes on flying. */
  teleport(position: Vector3Like, quaternion: QuaternionLike = identity): void {
    putVector(0, position);
    putRotation(3, quaternion);
    check(wasm.character_teleport(this.address));
    this.#readState();
  }

  /** Sets `input.move` from a stick, as seen from a camera: +x is right, and +y is ahead or up a wall. */
  steer(stick: { readonly x: number; readonly y: number }, view: QuaternionLike): void {
    channel[0] = stick.x;
    channel[1] = stick.y;
    putRotation(2, view);
    wasm.character_steer(this.address);
    getVector(0, this.input.move);
  }

  /** Advances by `dt` seconds, after the world's own step. It makes no garbage. */
  step(dt: number): void {
    const { address } = this;
    checkSeconds('Character', dt);
    if (dt === 0) return;
    channel[0] = dt;
    wasm.character_step(address, takeInput(this.input));
    const impulses = this.#readState();
    for (let index = 0; index < impulses; ++index) {
      wasm.character_impulse(address, index);
      getVector(1, point);
      getVector(4, impulse);
      this.world.applyImpulse?.(channel[0] | 0, point, impulse);
    }
    // A handler may dispose of the character.
    for (let index = 0; this.onEvent && !this.disposed && wasm.character_event(address, index); ++index) {
      this.onEvent(this.#readEvent());
    }
  }

  /**
   * Puts `object` where the character is to be drawn: `blend` of the way through its last step, with stairs smoothed.
   */
  place(object: Placeable, blend = 1): void {
    channel[0] = blend;
    wasm.character_drawn_pose(this.address);
    getVector(0, point);
    getRotation(3, rotation);
    object.position.copy(point);
    object.quaternion.copy(rotation);
  }

  /** The parkour move that `input.traverse` would start now, or 'none'. For a prompt. */
  offer(): ParkourMove {
    return parkourMoves[wasm.character_offer(this.address)];
  }

  /** Replaces the body with these capsules, and depenetrates it. If that fails, nothing changes. */
  setParts(assembly: Assembly): void {
    const { address } = this;
    new Writer().document('setParts', assembly);
    checkSettings(wasm.character_set_parts(address));
    this.#readState();
  }

  /** Adds a timed push, launch or glide to whatever the character does, from its next step. */
  addMove(move: LayeredMove): void {
    const { address } = this;
    new Writer().document('addMove', move);
    checkSettings(wasm.character_add_move(address));
  }

  /** Ends each such move that has this `id`, and says whether there was one. */
  cancelMove(id: number): boolean {
    return wasm.character_cancel_move(this.address, id) !== 0;
  }

  /** Returns a snapshot of the whole state, without the settings. The native library can load it too. */
  save(): Uint8Array {
    wasm.character_save(this.address);
    return new Reader().bytes();
  }

  /** Goes back to a snapshot. One that is damaged throws, and changes nothing. */
  load(snapshot: Uint8Array): void {
    const { address } = this;
    if (!(snapshot instanceof Uint8Array) || snapshot.length > longestSnapshot) {
      throw new GambolError('Character: a snapshot must be a Uint8Array of at most 1 MiB');
    }
    new Writer().list(snapshot);
    check(wasm.character_load(address));
    this.#readState();
  }

  /** Returns a hash of the state. It equals the native `hash_fields`. */
  hash(): bigint {
    return BigInt.asUintN(64, BigInt(wasm.character_hash(this.address)));
  }

  override dispose(): void {
    if (!this.disposed) this.world.members[-1 - this.body] = undefined;
    super.dispose();
  }

  /** Returns the count of impulses. */
  #readState(): number {
    const state = this as { -readonly [Key in keyof Character]: Character[Key] };
    getVector(0, this.position as Vector);
    getRotation(3, this.quaternion as Rotation);
    getVector(7, this.velocity as Vector);
    state.mode = modes[channel[10] | 0];
    state.grounded = channel[11] !== 0;
    state.crouched = channel[12] !== 0;
    state.height = channel[13];
    state.ground = channel[14] | 0;
    getVector(15, this.groundNormal as Vector);
    getVector(18, this.up as Vector);
    state.move = moves[channel[21] | 0];
    state.climbing = channel[22] !== 0;
    getVector(23, this.wallNormal as Vector);
    return channel[26] | 0;
  }

  #readEvent(): CharacterEvent {
    const event = this.#event;
    event.type = eventTypes[channel[0] | 0];
    event.move = moves[channel[1] | 0];
    event.reason = reasons[channel[2] | 0];
    event.body = channel[3] | 0;
    getVector(4, event.point);
    getVector(7, event.normal);
    event.speed = channel[10];
    event.part = channel[11] | 0;
    return event;
  }
}

import { check, checkSettings, getVector, putRotation, putVector, Writer } from './channel.js';
import type { Character } from './character.js';
import type { ColliderSettings, VolumeSettings } from './generated/settings.js';
import { identity, origin, Vector, type Pose, type QuaternionLike, type Vector3Like } from './math.js';
import { checkSeconds, Resource } from './resource.js';
import { writeShape, type Shape } from './shapes.js';
import { channel, wasm } from './wasm.js';

/** The id of a collider, or of a character if it is negative. The id 0 means none. */
export type Body = number;

export interface ColliderOptions extends ColliderSettings, Partial<Pose> {}

export interface CastOptions {
  /** Above 0, a sphere is cast in place of a ray. */
  radius?: number;
  /** Bit n admits layer n. */
  layers?: number;
  /** Rapier's collision groups. */
  groups?: number;
  ignore?: Body;
}

export class Hit {
  body: Body = 0;
  /** The fraction of the travel at which the hit is, from 0 to 1. */
  fraction = 1;
  readonly point = new Vector();
  readonly normal = new Vector();
}

const everything = 0xffffffff;
const noOptions: CastOptions = {};

/** What characters and cameras collide with. Nothing in it falls: for that, see `RapierWorld`. */
export class World extends Resource {
  /** @internal A sparse array, indexed by the characters' numbers. */
  readonly members: (Character | undefined)[] = [];
  readonly #hit = new Hit();

  constructor() {
    super('World', 'world', () => wasm.world_new());
  }

  /** Ids count up from 1, as in a native `StaticWorld`. */
  addCollider(shape: Shape, options: ColliderOptions = {}): Body {
    const { address } = this;
    const { position = origin, quaternion = identity, ...settings } = options;
    writeShape(new Writer(), shape).vector(position).rotation(quaternion).document('addCollider', settings);
    checkSettings(wasm.world_add(address));
    return channel[0];
  }

  /** Says whether there was such a collider. */
  removeCollider(body: Body): boolean {
    channel[0] = body;
    return wasm.world_remove(this.address) !== 0;
  }

  /** The next `step` takes the collider there, with whatever stands on it or is in its way. */
  moveCollider(body: Body, position: Vector3Like, quaternion: QuaternionLike = identity): void {
    this.#place(body, position, quaternion, false);
  }

  /** Puts the collider there at once, and carries nothing along. */
  teleportCollider(body: Body, position: Vector3Like, quaternion: QuaternionLike = identity): void {
    this.#place(body, position, quaternion, true);
  }

  /** Changes the parts of a collider's surface that are given. */
  setSurface(body: Body, surface: Omit<ColliderSettings, 'layer'>): void {
    const { address } = this;
    new Writer().number(body).document('setSurface', surface);
    checkSettings(wasm.world_set_surface(address));
  }

  /** Adds a box that decides how a `VolumeCamera` frames a target inside it. With a `parent`, it moves with that. */
  addVolume(volume: Omit<VolumeSettings, 'parent'>, parent: Body = 0): number {
    const { address } = this;
    new Writer().number(parent).document('addVolume', volume);
    checkSettings(wasm.world_add_volume(address));
    return channel[0];
  }

  removeVolume(volume: number): boolean {
    channel[0] = volume;
    return wasm.world_remove_volume(this.address) !== 0;
  }

  /** Begins a tick of `dt` seconds. Call it once, before the characters' steps. */
  step(dt: number): void {
    const { address, members } = this;
    checkSeconds('World', dt);
    for (let index = 0; index < members.length; ++index) {
      const member = members[index];
      if (member) wasm.character_place_in_crowd(member.address);
    }
    channel[0] = dt;
    wasm.world_step(address);
  }

  /** The first solid thing from `from` along `travel`. The next cast reuses the hit. */
  cast(from: Vector3Like, travel: Vector3Like, options: CastOptions = noOptions): Hit | null {
    putVector(0, from);
    putVector(3, travel);
    channel[6] = options.radius ?? 0;
    channel[7] = (options.layers ?? everything) >>> 0;
    channel[8] = options.ignore ?? 0;
    channel[9] = (options.groups ?? everything) >>> 0;
    if (!wasm.world_cast(this.address)) return null;
    const hit = this.#hit;
    hit.body = channel[0] | 0;
    hit.fraction = channel[1];
    getVector(2, hit.point);
    getVector(5, hit.normal);
    return hit;
  }

  /** The character that an event or a hit names, if it names one. */
  characterOf(body: Body): Character | undefined {
    this.requireAlive();
    return body < 0 ? this.members[-1 - body] : undefined;
  }

  /** @internal A character has pushed a dynamic body. The impulse is in N s. */
  applyImpulse?(body: Body, point: Vector3Like, impulse: Vector3Like): void;

  #place(body: Body, position: Vector3Like, quaternion: QuaternionLike, teleports: boolean): void {
    channel[0] = body;
    putVector(1, position);
    putRotation(4, quaternion);
    check(wasm.world_move(this.address, teleports));
  }
}

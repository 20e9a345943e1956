// The other end of glue/channel.hpp. Code that runs in each step uses fixed indices, which makes no garbage. Other
// code writes and reads the numbers in order.

import { Rotation, Vector, type Pose, type QuaternionLike, type Vector3Like } from './math.js';
import { channel, GambolError, requireInit, shortestSingle, wasm } from './wasm.js';

export function putVector(at: number, vector: Vector3Like): void {
  channel[at] = vector.x;
  channel[at + 1] = vector.y;
  channel[at + 2] = vector.z;
}

export function putRotation(at: number, rotation: QuaternionLike): void {
  channel[at] = rotation.x;
  channel[at + 1] = rotation.y;
  channel[at + 2] = rotation.z;
  channel[at + 3] = rotation.w;
}

export function getVector(at: number, into: Vector): void {
  into.x = channel[at];
  into.y = channel[at + 1];
  into.z = channel[at + 2];
}

export function getRotation(at: number, into: Rotation): void {
  into.x = channel[at];
  into.y = channel[at + 1];
  into.z = channel[at + 2];
  into.w = channel[at + 3];
}

/** As in glue/values.cpp. */
const enum Tag {
  boolean,
  number,
  text,
  list,
  table,
  single,
  none,
}

const deepestSetting = 32;

export const toSnakeCase = (name: string) => name.replace(/(?<=[a-z\d])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
export const toCamelCase = (name: string) =>
  name.replace(/(?<=[a-z\d])_([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** The numbers of a vector; undefined for any other object. */
function componentsOf(object: Record<string, unknown>): unknown[] | undefined {
  return typeof object.x === 'number'
    ? [object.x, object.y, object.z, object.w].filter((n) => n !== undefined)
    : undefined;
}

export class Writer {
  #next = 0;

  constructor() {
    requireInit();
  }

  /** Makes room for `count` numbers, for the caller to fill, and returns where they start. */
  skip(count: number): number {
    if (this.#next + count > channel.length) wasm.channel_reserve(this.#next + count);
    this.#next += count;
    return this.#next - count;
  }

  number(...values: number[]): this {
    return this.numbers(values);
  }

  numbers(values: ArrayLike<number>): this {
    const at = this.skip(values.length);
    channel.set(values, at);
    return this;
  }

  /** The count of items, of `width` numbers each, and then the numbers. */
  list(values: ArrayLike<number>, width = 1): this {
    if (values.length % width !== 0)
      throw new GambolError(`a list of ${values.length} numbers must be in groups of ${width}`);
    return this.number(values.length / width).numbers(values);
  }

  vector({ x, y, z }: Vector3Like): this {
    return this.number(x, y, z);
  }

  rotation({ x, y, z, w }: QuaternionLike): this {
    return this.number(x, y, z, w);
  }

  text(text: string): this {
    return this.list(new TextEncoder().encode(text));
  }

  /** Settings or properties, with the name that their errors start with. */
  document(name: string, value: unknown): this {
    return this.text(name).#value(name, '', value, 0);
  }

  #value(name: string, path: string, value: unknown, depth: number): this {
    if (typeof value === 'boolean') return this.number(Tag.boolean, Number(value));
    if (typeof value === 'number') return this.number(Tag.number, value);
    if (typeof value === 'string' || value === null) return this.number(Tag.text).text(value ?? 'none');
    if (typeof value !== 'object' || depth > deepestSetting)
      throw new GambolError(`${name}: ${path} is not plain data`, path);
    if ('isEuler' in value) throw new GambolError(`${name}: ${path} must be a list of degrees, but is an Euler`, path);

    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    const items = isList ? Array.from(value as ArrayLike<unknown>) : componentsOf(value as Record<string, unknown>);
    if (items) {
      this.number(Tag.list, items.length);
      items.forEach((item, index) => this.#value(name, `${path}[${index}]`, item, depth + 1));
      return this;
    }
    const entries = Object.entries(value).filter((entry) => entry[1] !== undefined);
    this.number(Tag.table, entries.length);
    for (const [key, item] of entries)
      this.text(toSnakeCase(key)).#value(name, path ? `${path}.${key}` : key, item, depth + 1);
    return this;
  }
}

export class Reader {
  #next = 0;

  number(): number {
    return channel[this.#next++];
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  vector(): Vector {
    return new Vector(this.number(), this.number(), this.number());
  }

  pose(): Pose {
    const pose = { position: this.vector(), quaternion: new Rotation() };
    getRotation(this.#next, pose.quaternion);
    this.#next += 4;
    return pose;
  }

  bytes(): Uint8Array {
    const size = this.number();
    return new Uint8Array(channel.subarray(this.#next, (this.#next += size)));
  }

  text(): string {
    return new TextDecoder().decode(this.bytes());
  }

  list<T>(read: () => T): T[] {
    return Array.from({ length: this.number() }, read);
  }

  value(): unknown {
    switch (this.number() as Tag) {
      case Tag.boolean:
        return this.flag();
      case Tag.number:
        return this.number();
      case Tag.single:
        return shortestSingle(this.number());
      case Tag.text:
        return this.text();
      case Tag.list:
        return this.list(() => this.value());
      case Tag.table:
        return Object.fromEntries(this.list(() => [toCamelCase(this.text()), this.value()]));
      case Tag.none:
        return null;
    }
  }
}

/** Throws the error that a refused call has left. */
export function check(succeeded: number): void {
  if (succeeded) return;
  const reader = new Reader();
  throw new GambolError(reader.text(), reader.text());
}

/** As `check`, for settings. It spells their keys as JavaScript does. Values that the message quotes or lists stay. */
export function checkSettings(succeeded: number): void {
  if (succeeded) return;
  const reader = new Reader();
  const [keys, ...values] = reader.text().split(/(?= must be one of |, but is ")/);
  throw new GambolError(toCamelCase(keys) + values.join(''), toCamelCase(reader.text()));
}

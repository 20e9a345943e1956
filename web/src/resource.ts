import { checkSettings, Reader, Writer } from './channel.js';
import type { Whole } from './math.js';
import { GambolError, requireInit, wasm } from './wasm.js';

/** Owns an object in WebAssembly's memory, which the garbage collector cannot free. */
export abstract class Resource {
  #address: number;
  #owner: Resource | undefined;
  readonly #owned = new Set<Resource>();

  /**
   * @internal
   * @param label The object's name in errors.
   * @param prefix The prefix of its functions in glue/.
   * @param owner The resource whose disposal also disposes of this one.
   */
  protected constructor(
    protected readonly label: string,
    protected readonly prefix: string,
    create: () => number,
    owner?: Resource,
  ) {
    requireInit();
    this.#address = create();
    this.#owner = owner;
    if (owner) owner.#owned.add(this);
  }

  /** @internal */
  get address(): number {
    this.requireAlive();
    return this.#address;
  }

  /** @internal */
  protected requireAlive(): void {
    if (this.#address === 0) throw new GambolError(`this ${this.label} has been disposed of`);
  }

  get disposed(): boolean {
    return this.#address === 0;
  }

  /** Frees it, and all that was made from it. Any later use throws, but to dispose of it again does no harm. */
  dispose(): void {
    if (this.#address === 0) return;
    for (const resource of this.#owned) resource.dispose();
    if (this.#owner) this.#owner.#owned.delete(this);
    wasm[`${this.prefix}_delete`](this.#address);
    this.#address = 0;
  }
}

export abstract class Configurable<Settings> extends Resource {
  /** A copy of every setting. */
  get settings(): Whole<Settings> {
    wasm[`${this.prefix}_settings`](this.address);
    return new Reader().value() as Whole<Settings>;
  }

  /** Changes the settings that are given. If one is refused, the error names it and none has changed. */
  configure(settings: Settings): void {
    const { address } = this;
    new Writer().document(this.label, settings);
    checkSettings(wasm[`${this.prefix}_configure`](address));
  }

  /** @internal Ends a constructor, which must leave nothing behind if it throws. */
  protected configureOrDispose(settings: Settings): void {
    try {
      this.configure(settings);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }
}

/** @internal */
export function checkSeconds(label: string, dt: number): void {
  if (!(dt >= 0 && dt < Infinity))
    throw new GambolError(`${label}: dt must be a number of seconds, but is ${dt}`, 'dt');
}

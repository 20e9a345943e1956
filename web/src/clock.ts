import type { ClockSettings } from './generated/settings.js';
import { Configurable } from './resource.js';
import { channel, wasm } from './wasm.js';

/** Turns frames of any length into fixed steps. */
export class FixedClock extends Configurable<ClockSettings> {
  /** Seconds of game time in each step. */
  dt = 0;
  /** The interpolation fraction for drawing: 0 is before the last step, and 1 is after it. */
  blend = 0;
  /** Seconds of game time since the last frame: the `dt` for cameras and effects. */
  elapsed = 0;
  #lastTime = NaN;

  constructor(settings: ClockSettings = {}) {
    super('FixedClock', 'clock', () => wasm.clock_new());
    this.configureOrDispose(settings);
  }

  /** Takes the time in milliseconds, as `requestAnimationFrame` gives it. Returns how many steps to run now. */
  tick(time: number): number {
    channel[0] = (time - this.#lastTime) / 1000;
    const steps = wasm.clock_advance(this.address);
    this.#lastTime = time;
    this.dt = channel[0];
    this.blend = channel[1];
    this.elapsed = channel[2];
    return steps;
  }
}

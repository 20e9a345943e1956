import { binary } from './generated/binary.js';

/** Bad settings or data, or the use of something that has been disposed of. */
export class GambolError extends Error {
  override readonly name = 'GambolError';

  /** @param field The path of the setting at fault, such as `part[2].radius`, or empty. */
  constructor(
    message: string,
    readonly field = '',
  ) {
    super(message);
  }
}

/** @internal The functions marked GAMBOL_EXPORT in glue/. Each takes addresses and small whole numbers. */
export type Exports = Record<string, (...parameters: (number | boolean)[]) => number>;

/** @internal Undefined until `init` has finished. */
export let wasm: Exports;

/** @internal The numbers of glue/channel.hpp. A call into `wasm` may replace the array, so never keep it across one. */
export let channel: Float64Array;

const initialChannel = 4096;
const decimal = /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
let memory: WebAssembly.Memory;
let channelAddress = 0;
let channelLength = 0;
let loading: Promise<void> | undefined;

function viewChannel(): void {
  channel = new Float64Array(memory.buffer, channelAddress, channelLength);
}

/** @internal The number with the fewest digits that is the same as a 32-bit float. */
export function shortestSingle(value: number): number {
  const mostDigits = 9;
  for (let digits = 1; digits < mostDigits; ++digits) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return Number(value.toPrecision(mostDigits));
}

const host = {
  channelMoved(address: number, length: number): void {
    channelAddress = address;
    channelLength = length;
    viewChannel();
  },
  outOfMemory(): never {
    throw new GambolError('Gambol is out of memory');
  },
  formatNumber(value: number, isSingle: number, address: number): number {
    const text = String(isSingle ? shortestSingle(value) : value);
    return new TextEncoder().encodeInto(text, new Uint8Array(memory.buffer, address, text.length)).written;
  },
  parseNumber(address: number, size: number): number {
    const text = new TextDecoder().decode(new Uint8Array(memory.buffer, address, size));
    return decimal.test(text) ? Number(text) : NaN;
  },
};

async function load(): Promise<void> {
  const packed = Uint8Array.from(atob(binary), (letter) => letter.charCodeAt(0));
  const bytes = await new Response(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip')),
  ).arrayBuffer();
  const { instance } = await WebAssembly.instantiate(bytes, {
    host,
    env: { emscripten_notify_memory_growth: viewChannel },
  });
  memory = instance.exports.memory as WebAssembly.Memory;
  wasm = { ...instance.exports } as Exports;
  wasm._initialize();
  wasm.start();
  wasm.channel_reserve(initialChannel);
}

/** Compiles the WebAssembly. Await it before anything else; to call it again does no harm. */
export function init(): Promise<void> {
  return (loading ??= load());
}

/** @internal */
export function requireInit(): void {
  if (channelLength === 0) throw new GambolError('Gambol is not ready: await init() first');
}

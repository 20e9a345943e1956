import { putRotation, putVector } from './channel.js';
import { modes, type Mode } from './generated/settings.js';
import { identity, origin, Vector, type QuaternionLike, type Vector3Like } from './math.js';
import { channel, GambolError } from './wasm.js';
import type { Body } from './world.js';

/** A point in the world, or with a `body` in that body's frame. */
export interface Anchor extends Vector3Like {
  readonly body?: Body;
}

/**
 * What a character is to do in its next step. The step clears each field that acts once, so a press that falls between
 * two steps is neither lost nor repeated. The others hold until they are changed.
 */
export class Input {
  /** The wanted direction in world axes, of length 0 to 1. Its upward part counts in flight, in water and on a wall. */
  readonly move = new Vector();
  /** Acts once. */
  jump = false;
  /** Whether the jump button is still down, which the setting `variableJump` needs. */
  jumpHeld = false;
  crouch = false;
  sprint = false;
  /** Acts once. Climbs, vaults or mantles what is ahead, or lets go of a wall. */
  traverse = false;
  /** Lets go of one-way platforms. */
  dropThrough = false;
  /** Acts once. */
  dash = false;
  /** The direction opposite to gravity, outside any gravity zone. */
  readonly up = new Vector(0, 1, 0);
  /** Acts once. This is added to the velocity, in m/s. */
  readonly knockBack = new Vector();
  /** An angular velocity in rad/s about the world axes, which replaces the setting `facing`. */
  turn: Vector3Like | null = null;
  /** What the body turns toward where `facing` is 'control'. */
  controlRotation: QuaternionLike | null = null;
  /** Acts once. This step's root motion in metres, which replaces `move`. */
  rootMotion: Vector3Like | null = null;
  /** Acts once. Switches to flying, or from it. */
  mode: Extract<Mode, 'flying' | 'walking' | 'falling'> | null = null;
  /** Acts once. The pivot to swing from, if it is in reach, above and in sight. */
  hook: Anchor | null = null;
  /** Acts once. The zip line to take hold of, if it is in reach. */
  cable: { readonly from: Anchor; readonly to: Anchor } | null = null;

  constructor() {
    Object.seal(this);
  }
}

function putOptionalVector(at: number, vector: Vector3Like | null | undefined): void {
  channel[at] = vector ? 1 : 0;
  putVector(at + 1, vector ?? origin);
}

function putAnchor(at: number, anchor: Anchor | null | undefined): void {
  putOptionalVector(at, anchor);
  channel[at + 4] = anchor?.body ?? 0;
}

function putRareInput(input: Input): void {
  const mode = input.mode ? modes.indexOf(input.mode) : 0;
  if (mode < 0)
    throw new GambolError(`Character: input.mode must be flying, walking or falling, but is ${input.mode}`, 'mode');
  putOptionalVector(10, input.turn);
  channel[14] = input.controlRotation ? 1 : 0;
  putRotation(15, input.controlRotation ?? identity);
  putOptionalVector(19, input.rootMotion);
  channel[23] = input.mode ? 1 : 0;
  channel[24] = mode;
  putAnchor(25, input.hook);
  putAnchor(30, input.cable?.from);
  putAnchor(35, input.cable?.to);
  input.rootMotion = input.mode = input.hook = input.cable = null;
}

/** This flag comes after the bits of the buttons. */
const hasRareInput = 1 << 7;

/** @internal Hands the input over, after `dt`, and clears what acts once. Returns a bit for each button. */
export function takeInput(input: Input): number {
  putVector(1, input.move);
  putVector(4, input.up);
  putVector(7, input.knockBack);
  const isRare = input.turn ?? input.controlRotation ?? input.rootMotion ?? input.mode ?? input.hook ?? input.cable;
  if (isRare) putRareInput(input);
  const buttons =
    (input.jump ? 1 : 0) |
    (input.jumpHeld ? 2 : 0) |
    (input.crouch ? 4 : 0) |
    (input.sprint ? 8 : 0) |
    (input.traverse ? 16 : 0) |
    (input.dropThrough ? 32 : 0) |
    (input.dash ? 64 : 0) |
    (isRare ? hasRareInput : 0);
  input.jump = input.traverse = input.dash = false;
  input.knockBack.set(0, 0, 0);
  return buttons;
}

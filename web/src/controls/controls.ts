// Ready-made controls for a browser. A game with its own writes to `character.input` instead.

import type { FollowCamera } from '../cameras.js';
import type { Character } from '../character.js';
import { Vector } from '../math.js';

export type Action = 'forward' | 'back' | 'left' | 'right' | 'jump' | 'sprint' | 'crouch' | 'traverse' | 'dash';

/** The dead zone of a gamepad's stick, as a fraction of its travel. */
const deadZone = 0.15;
/** The radius of the touch stick in CSS pixels. At 1.5 times this distance, the character sprints. */
const thumbReach = 48;
const thumbSprint = 1.5;
/** Seconds for which a press of traverse is buffered. At a run an obstacle is in reach for about that long. */
const traverseBuffer = 0.3;

const isTyping = (target: EventTarget | null) =>
  target instanceof HTMLElement && (target.isContentEditable || target.matches('input, select, textarea'));
const takesSpace = (target: EventTarget | null) => target instanceof HTMLElement && target.matches('button, summary');

/** Keyboard, mouse, gamepad and touch. A thumb on the left half of the element moves, and one on the right looks. */
export class Controls {
  /** By `KeyboardEvent.code`. */
  keys: Record<string, Action | undefined> = {
    KeyW: 'forward',
    KeyS: 'back',
    KeyA: 'left',
    KeyD: 'right',
    ArrowUp: 'forward',
    ArrowDown: 'back',
    ArrowLeft: 'left',
    ArrowRight: 'right',
    Space: 'jump',
    ShiftLeft: 'sprint',
    ShiftRight: 'sprint',
    KeyC: 'crouch',
    KeyF: 'traverse',
    KeyQ: 'dash',
  };
  /** By the index of a standard gamepad's button. */
  buttons: Record<number, Action | undefined> = { 0: 'jump', 1: 'crouch', 2: 'traverse', 5: 'dash', 7: 'sprint' };
  /** Radians of look for a pixel of the mouse, for one of a finger, and for a second of a full stick. */
  sensitivity = { mouse: 0.0025, touch: 0.006, stick: 3 };
  /** Whether a click requests pointer lock. Without pointer lock, the player drags to look. */
  pointerLock = true;
  /** The thumb that moves, in client pixels, for drawing it. */
  thumb: { readonly id: number; readonly from: Vector; readonly to: Vector } | null = null;
  /** The kind of device that was last used, for prompts. */
  device: 'keyboard' | 'gamepad' | 'touch' = 'keyboard';
  /** Traverse was pressed a moment ago, and has started nothing yet: the time to offer a cable or a hook. */
  wantsTraverse = false;

  /** The action of each key, button or finger that is down. */
  readonly #held = new Map<string, Action>();
  readonly #pressed = new Set<Action>();
  readonly #drags = new Map<number, Vector>();
  readonly #look = new Vector();
  readonly #stick = new Vector();
  readonly #padStick = new Vector();
  readonly #listening = new AbortController();
  #traverseLeft = 0;
  #awaitsRelease = false;

  constructor(readonly element: HTMLElement) {
    const options = { signal: this.#listening.signal };
    element.style.touchAction = 'none';
    addEventListener('keydown', (event) => this.#onKey(event), options);
    addEventListener('keyup', (event) => this.#held.delete(event.code), options);
    addEventListener('blur', () => this.#held.clear(), options);
    element.addEventListener('pointerdown', (event) => this.#onPointerDown(event), options);
    element.addEventListener('pointermove', (event) => this.#onPointerMove(event), options);
    for (const type of ['pointerup', 'pointercancel'] as const) {
      addEventListener(type, (event) => this.#onPointerUp(event), options);
    }
  }

  /** Makes an element an on-screen button. */
  bindButton(button: HTMLElement, action: Action): void {
    button.style.touchAction = 'none';
    const press = (event: PointerEvent) => {
      event.preventDefault();
      this.#hold(`pointer ${event.pointerId}`, action);
    };
    button.addEventListener('pointerdown', press, { signal: this.#listening.signal });
  }

  /** Call it once a frame, before the steps. `dt` is the frame's length in seconds. */
  update(character: Character, camera: FollowCamera<unknown>, dt: number): void {
    const { input } = character;
    this.#pollGamepad(dt);
    camera.look.set(camera.look.x + this.#look.x, camera.look.y + this.#look.y, 0);
    this.#look.set(0, 0, 0);

    const stick = this.#readStick();
    // The push that led over an edge must not climb straight back up.
    this.#awaitsRelease = stick.y > 0 && character.climbing && (this.#awaitsRelease || character.move === 'climb_down');
    if (this.#awaitsRelease) stick.y = 0;
    input.sprint = this.#isDown('sprint') || Math.hypot(stick.x, stick.y) > thumbSprint;
    input.jumpHeld = this.#isDown('jump');
    input.dropThrough = this.#isDown('crouch');
    input.crouch = input.dropThrough && character.mode === 'walking';
    input.dash ||= this.#pressed.has('dash');

    // A leap from a wall waits for its step.
    if (!(character.climbing && input.jump)) character.steer(stick, camera.view.quaternion);
    if (character.climbing && (this.#pressed.has('sprint') || this.#pressed.has('dash'))) {
      input.move.copy(character.wallNormal);
      input.jump = true;
    } else if (character.mode === 'swimming' || character.mode === 'flying') {
      const rise = Number(input.jumpHeld) - Number(input.dropThrough);
      const { move } = input;
      move.set(move.x + rise * character.up.x, move.y + rise * character.up.y, move.z + rise * character.up.z);
    }
    input.jump ||= this.#pressed.has('jump');
    this.#traverse(character, dt);
    if (this.#pressed.size > 0) this.#pressed.clear();
  }

  /** Removes its listeners. */
  dispose(): void {
    this.#listening.abort();
    if (document.pointerLockElement === this.element) document.exitPointerLock();
  }

  #traverse(character: Character, dt: number): void {
    const isNew = this.#pressed.has('traverse');
    this.#traverseLeft = isNew ? traverseBuffer : this.#traverseLeft - dt;
    this.wantsTraverse = this.#traverseLeft > 0;
    const isTaken = this.wantsTraverse && (character.climbing || character.offer() !== 'none');
    character.input.traverse ||= isNew || (isTaken && !character.climbing);
    if (isTaken) this.#traverseLeft = 0;
  }

  #readStick(): Vector {
    const stick = this.#stick.copy(this.#padStick);
    const x = Number(this.#isDown('right')) - Number(this.#isDown('left'));
    const y = Number(this.#isDown('forward')) - Number(this.#isDown('back'));
    if (x !== 0 || y !== 0) stick.set(x, y, 0);
    const { thumb } = this;
    if (thumb) stick.set((thumb.to.x - thumb.from.x) / thumbReach, (thumb.from.y - thumb.to.y) / thumbReach, 0);
    return stick;
  }

  /** A tap that began and ended since the last update counts for this one. */
  #isDown(action: Action): boolean {
    for (const held of this.#held.values()) if (held === action) return true;
    return this.#pressed.has(action);
  }

  #hold(source: string, action: Action): void {
    if (!this.#held.has(source)) this.#pressed.add(action);
    this.#held.set(source, action);
  }

  #pollGamepad(dt: number): void {
    // Pages that are not served securely have no gamepads.
    const pad = navigator.getGamepads?.().find((each) => each?.mapping === 'standard');
    for (const [index, action] of Object.entries(this.buttons)) {
      if (action && pad?.buttons[Number(index)]?.pressed) {
        this.#hold(`button ${index}`, action);
        this.device = 'gamepad';
      } else {
        this.#held.delete(`button ${index}`);
      }
    }
    const read = (axis: number) => {
      const [x, y] = [pad?.axes[axis] ?? 0, pad?.axes[axis + 1] ?? 0];
      const length = Math.hypot(x, y);
      const scale = length > deadZone ? (length - deadZone) / (1 - deadZone) / length : 0;
      if (scale > 0) this.device = 'gamepad';
      return this.#padStick.set(x * scale, -y * scale, 0);
    };
    const look = read(2);
    this.#turn(look.x, -look.y, this.sensitivity.stick * dt);
    read(0);
  }

  #turn(right: number, down: number, scale: number): void {
    this.#look.set(this.#look.x + right * scale, this.#look.y - down * scale, 0);
  }

  #onKey(event: KeyboardEvent): void {
    const action = this.keys[event.code];
    const isForPage = isTyping(event.target) || (event.code === 'Space' && takesSpace(event.target));
    if (!action || isForPage || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.device = 'keyboard';
    this.#hold(event.code, action);
  }

  #onPointerDown(event: PointerEvent): void {
    const isTouch = event.pointerType !== 'mouse';
    const point = new Vector(event.clientX, event.clientY);
    const { left, width } = this.element.getBoundingClientRect();
    this.device = isTouch ? 'touch' : 'keyboard';
    if (isTouch && !this.thumb && point.x < left + width / 2) {
      this.thumb = { id: event.pointerId, from: point, to: new Vector().copy(point) };
    } else {
      this.#drags.set(event.pointerId, point);
    }
    // If pointer lock is refused, dragging still works.
    if (!isTouch && this.pointerLock) Promise.resolve(this.element.requestPointerLock()).catch(() => {});
  }

  #onPointerMove(event: PointerEvent): void {
    const last = this.#drags.get(event.pointerId);
    const scale = event.pointerType === 'mouse' ? this.sensitivity.mouse : this.sensitivity.touch;
    if (event.pointerId === this.thumb?.id) {
      this.thumb.to.set(event.clientX, event.clientY, 0);
    } else if (document.pointerLockElement === this.element) {
      this.#turn(event.movementX, event.movementY, scale);
    } else if (last) {
      this.#turn(event.clientX - last.x, event.clientY - last.y, scale);
      last.set(event.clientX, event.clientY, 0);
    }
  }

  #onPointerUp(event: PointerEvent): void {
    if (event.pointerId === this.thumb?.id) this.thumb = null;
    this.#drags.delete(event.pointerId);
    this.#held.delete(`pointer ${event.pointerId}`);
  }
}

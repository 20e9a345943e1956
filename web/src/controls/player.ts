import { OrbitCamera, type CameraLike } from '../cameras.js';
import { allMoves, Character } from '../character.js';
import { FixedClock } from '../clock.js';
import { Rotation, Vector, type Placeable, type Pose } from '../math.js';
import type { World } from '../world.js';
import { Controls } from './controls.js';

export interface PlayerOptions {
  /** The element that receives mouse and touch events. Usually it is the renderer's canvas. */
  element: HTMLElement;
  camera: CameraLike;
  /** What is drawn for the character, with its origin at the feet. */
  body?: Placeable;
  /** By default, the origin. */
  start?: Pose;
}

/** The loop of a third-person game: a character with every move, its controls, an orbit camera and a fixed clock. */
export class Player {
  readonly character: Character;
  readonly orbit: OrbitCamera;
  readonly controls: Controls;
  readonly clock: FixedClock;
  camera: CameraLike;
  body: Placeable | null;
  /** An `Animator` of the character, which is then stepped and drawn too. */
  animator: { step(dt: number): void; draw(blend: number): void } | null = null;
  /** Called before each step of the world: the time to move platforms and to step Rapier. */
  onStep: ((dt: number) => void) | null = null;

  readonly #drawn = { position: new Vector(), quaternion: new Rotation() };

  constructor(world: World, { element, camera, body, start }: PlayerOptions) {
    this.controls = new Controls(element);
    this.character = new Character(world, { moves: allMoves });
    this.orbit = new OrbitCamera(world);
    this.clock = new FixedClock();
    this.camera = camera;
    this.body = body ?? null;
    if (start) this.teleport(start);
  }

  /** Puts the character there at rest, with the camera behind it. */
  teleport({ position, quaternion }: Pose): void {
    this.character.teleport(position, quaternion);
    this.orbit.reset(quaternion);
  }

  /** Call it once a frame, with the time in milliseconds. It steps the world, so nothing else should. */
  update(time: number): void {
    const { character, clock, orbit } = this;
    const steps = clock.tick(time);
    this.controls.update(character, orbit, clock.elapsed);
    for (let step = 0; step < steps; ++step) {
      this.onStep?.(clock.dt);
      character.world.step(clock.dt);
      character.step(clock.dt);
      this.animator?.step(clock.dt);
    }
    this.animator?.draw(clock.blend);
    if (this.body) character.place(this.body, clock.blend);
    character.place(this.#drawn, clock.blend);
    orbit.update(this.#drawn.position, clock.elapsed, this.camera);
  }

  /** Frees all that it made. The world stays the game's. */
  dispose(): void {
    for (const part of [this.controls, this.clock, this.orbit, this.character]) part.dispose();
  }
}

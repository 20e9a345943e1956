// The playground's rules. They need no page, so tests can play them in Node.

import * as THREE from 'three';
import { allMoves, Character, FixedClock, OrbitCamera, type CharacterSettings, type Pose } from 'gambol';
import { Animator, SceneWorld, type Level } from 'gambol/three';
import { buildCourse, type Course } from './course.js';
import { buildRobot } from './robot.js';

export const runnerSettings: CharacterSettings = {
  moves: allMoves,
  radius: 0.35,
  walkSpeed: 5,
  sprintSpeed: 7.5,
  acceleration: 30,
  braking: 30,
  jumpSpeed: 6.2,
  gravity: 14,
  airControl: 0.45,
  parkour: { catchLedges: true },
};
export const orbitSettings = { distance: 4.2, pivotHeight: 1.5 };

/**
 * In metres: how near a checkpoint's line counts as on it, and how far under a level or a checkpoint a runner is lost.
 */
const checkpointReach = { across: 8, height: 0.5 };
const longestFall = 12;
/** Beyond this fraction of a cable, the ride is not worth a prompt. */
const lastGrab = 0.8;

/** Frees what a model holds on the graphics card. */
function release(root: THREE.Object3D): void {
  root.removeFromParent().traverse((object) => {
    if (!(object instanceof THREE.Mesh)) return;
    const mesh = object as THREE.Mesh;
    mesh.geometry.dispose();
    if (mesh instanceof THREE.SkinnedMesh) mesh.skeleton.dispose();
    for (const material of [mesh.material].flat()) {
      for (const value of Object.values(material)) if (value instanceof THREE.Texture) value.dispose();
      material.dispose();
    }
  });
}

/** Gives meshes shadows. There is nothing for metal to reflect, so it is dulled, or it would be black. */
function prepare(root: THREE.Object3D): void {
  const mostMetal = 0.3;
  root.traverse((object) => {
    if (!(object instanceof THREE.Mesh)) return;
    object.castShadow = object.receiveShadow = true;
    for (const material of [(object as THREE.Mesh).material].flat()) {
      if (material instanceof THREE.MeshStandardMaterial) material.metalness = Math.min(material.metalness, mostMetal);
    }
  });
}

export class Game {
  readonly scene = new THREE.Scene();
  readonly world = new SceneWorld();
  readonly hero = new Character(this.world, runnerSettings);
  readonly orbit = new OrbitCamera(this.world, orbitSettings);
  /** It keeps real time down to two frames a second. */
  readonly clock = new FixedClock({ maxSteps: 30 });
  animator = new Animator(this.hero, buildRobot());
  course = buildCourse();
  level: Level = this.world.add(this.course.root);
  /** The index of the last that was reached. */
  checkpoint = 0;
  /** Seconds from the first move to the finish. */
  runTime = 0;
  /** The player is asking for a cable or a hook. */
  grabs = false;

  #start: Pose = { position: this.course.checkpoints[0].position, quaternion: new THREE.Quaternion() };
  #time = 0;
  #settings = this.hero.settings;
  readonly #hands = new THREE.Vector3();
  readonly #point = new THREE.Vector3();
  readonly #line = new THREE.Line3();

  constructor() {
    this.scene.add(this.course.root, this.animator.object);
    prepare(this.scene);
    this.restart();
  }

  get isOwnCourse(): boolean {
    return this.course.checkpoints.length > 0;
  }

  get isFinished(): boolean {
    return this.checkpoint === this.course.checkpoints.length - 1;
  }

  /** Throws, and changes nothing, if a setting is refused. */
  tune(settings: CharacterSettings): void {
    this.hero.configure(settings);
    this.#settings = this.hero.settings;
  }

  restart(): void {
    this.checkpoint = this.runTime = 0;
    this.#respawn();
  }

  loadCourse(): void {
    const course = buildCourse();
    this.#enter(course, { position: course.checkpoints[0].position, quaternion: new THREE.Quaternion() }, 'the course');
  }

  /** Throws, and keeps the level that there is, if there is nowhere to start. */
  loadLevel(root: THREE.Object3D, name: string): void {
    const trial = new SceneWorld();
    let start: Pose;
    try {
      start = trial.add(root, name).findStart(this.#settings);
    } finally {
      trial.dispose();
    }
    this.#enter({ root, checkpoints: [], cables: [], hooks: [] }, start, name);
  }

  /** Throws, and keeps the character that there is, if the model is no humanoid. */
  loadCharacter(model: THREE.Object3D, clips: THREE.AnimationClip[]): void {
    const animator = new Animator(this.hero, model, clips);
    this.animator.dispose();
    release(this.animator.object);
    this.animator = animator;
    this.scene.add(animator.object);
    prepare(model);
  }

  /** What the traverse key would do now, or empty. */
  offer(): string {
    const move = this.hero.offer();
    return this.#cableInReach()
      ? 'ride'
      : this.#hookInReach()
        ? 'swing'
        : move === 'none'
          ? ''
          : move.replace('_', ' ');
  }

  step(dt: number): void {
    const { hero, course } = this;
    if (this.grabs) {
      hero.input.cable = this.#cableInReach();
      hero.input.hook = this.#hookInReach();
    }
    course.animate?.((this.#time += dt));
    this.world.step(dt);
    hero.step(dt);

    if (!this.isFinished && (this.runTime > 0 || this.#point.copy(hero.input.move).length() > 0)) this.runTime += dt;
    const reached = course.checkpoints.findLastIndex(({ position }) => {
      const { x, y, z } = this.#point.copy(hero.position).sub(position);
      return z < 0 && Math.abs(x) < checkpointReach.across && Math.abs(y) < checkpointReach.height;
    });
    if (hero.grounded) this.checkpoint = Math.max(this.checkpoint, reached);
    if (hero.position.y < (this.isOwnCourse ? 0 : this.level.bounds.min.y) - longestFall) this.#respawn();
    this.animator.step(dt);
  }

  /** Puts all that moves where it is to be drawn, `blend` of the way through the last step of `dt`. */
  pose(blend: number, dt: number): void {
    this.course.animate?.(this.#time - (1 - blend) * dt);
    this.animator.draw(blend);
  }

  #enter(course: Course, start: Pose, name: string): void {
    this.level.dispose();
    release(this.course.root);
    this.course = course;
    course.animate?.(this.#time);
    this.level = this.world.add(course.root, name);
    this.#start = start;
    this.scene.add(course.root);
    prepare(course.root);
    this.restart();
  }

  #respawn(): void {
    const { position, quaternion } = this.#start;
    this.hero.teleport(this.course.checkpoints[this.checkpoint]?.position ?? position, quaternion);
    this.orbit.reset(quaternion, -0.22);
  }

  #findHands(): THREE.Vector3 {
    return this.#hands
      .copy(this.hero.position)
      .setY(this.hero.position.y + this.hero.height + this.#settings.zipLine.armLength);
  }

  #cableInReach(): Course['cables'][number] | null {
    const hands = this.#findHands();
    const isInReach = ({ from, to }: Course['cables'][number]) => {
      const fraction = this.#line.set(from, to).closestPointToPointParameter(hands, true);
      return (
        fraction < lastGrab && this.#line.at(fraction, this.#point).distanceTo(hands) < this.#settings.zipLine.reach
      );
    };
    return (this.hero.move === 'none' && this.course.cables.find(isInReach)) || null;
  }

  #hookInReach(): THREE.Vector3 | null {
    const hands = this.#findHands();
    const isInReach = (hook: THREE.Vector3) =>
      hook.y > hands.y && hook.distanceTo(hands) < this.#settings.ropeSwing.maxLength;
    return (this.hero.mode === 'falling' && this.hero.move === 'none' && this.course.hooks.find(isInReach)) || null;
  }
}

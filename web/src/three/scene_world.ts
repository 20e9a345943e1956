import type { Object3D } from 'three';
import { World, type Body } from '../world.js';
import { Level } from './level.js';

/** A world made of three.js objects, by the rules of Gambol's level files. Its colliders follow their objects. */
export class SceneWorld extends World {
  readonly #levels: Level[] = [];

  /**
   * Makes colliders of `root` and all below it. Shapes, scales and `userData` are read now, so add an object again
   * after changing those. Meshes that only stand for colliders, triggers or markers are no longer drawn. If it
   * throws, the world is as it was.
   * @param name What errors and warnings call it.
   */
  add(root: Object3D, name = root.name || 'the level'): Level {
    const level = new Level(this, root, name);
    this.remove(root);
    level.hideColliderMeshes();
    this.#levels.push(level);
    return level;
  }

  /** Undoes `add` for any object and all below it. One that leaves its level's tree stops colliding by itself. */
  remove(object: Object3D): void {
    for (const level of this.#live()) level.remove(object);
  }

  /** Call it after putting an object elsewhere, so that the jump does not count as motion. */
  teleport(object: Object3D): void {
    for (const level of this.#live()) level.follow(object);
  }

  /** Moves each collider to where its object now is, carrying or pushing characters. It makes no garbage. */
  override step(dt: number): void {
    const levels = this.#live();
    for (let index = 0; index < levels.length; ++index) levels[index].follow();
    super.step(dt);
  }

  /** The object that a character stands on, or that an event or a hit names. */
  objectOf(body: Body): Object3D | undefined {
    const levels = this.#live();
    for (let index = 0; index < levels.length; ++index) {
      const node = levels[index].nodeOf(body);
      if (node) return node.object;
    }
    return undefined;
  }

  /** The colliders of an object and of all below it. Those of an instanced mesh are in the order of its instances. */
  bodiesOf(object: Object3D): Body[] {
    return this.#live().flatMap((level) => level.bodiesOf(object));
  }

  #live(): Level[] {
    this.requireAlive();
    const levels = this.#levels;
    for (let index = levels.length - 1; index >= 0; --index) if (levels[index].disposed) levels.splice(index, 1);
    return levels;
  }
}

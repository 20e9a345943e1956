import { Group, Vector3, type AnimationClip, type Object3D } from 'three';
import { check, putVector, Reader, Writer } from '../channel.js';
import type { Character } from '../character.js';
import { origin, type Vector3Like } from '../math.js';
import { checkSeconds, Resource } from '../resource.js';
import { channel, GambolError, wasm } from '../wasm.js';
import { jointsOf, writeRig, type RigMap } from './rig.js';

export type { RigMap };

/** Where the game wants a hand. */
export interface HandTarget {
  /** On the surface, in world space. */
  readonly point: Vector3;
  /** Of the surface that the palm lies on. */
  readonly normal: Vector3;
  /** 0 to 1. With 0 the hand is left to the move. */
  weight: number;
}

const handTarget = (): HandTarget => ({ point: new Vector3(), normal: new Vector3(0, 1, 0), weight: 0 });
/** The counts of numbers in the channel. */
const poseSize = 7;
const jointSize = 8;

/**
 * Poses a skinned humanoid as its character moves: it plays and blends clips, plants the feet on the ground, and puts
 * the hands on their holds. A state without a clip is posed by IK, so a model needs none.
 */
export class Animator extends Resource {
  /** Holds the model, stood upright and at the character's height. Add it to the scene. */
  readonly object: Group = Object.assign(new Group(), { isGambolAnimator: true });
  /** What `state` may be. */
  readonly states: readonly string[];
  /** Plays in place of what the character's move would show. */
  state: string | null = null;
  /** The point that the head turns to. */
  lookAt: Vector3Like | null = null;
  /** Left, then right. */
  readonly hands: readonly [HandTarget, HandTarget] = [handTarget(), handTarget()];
  /** Whether the left foot and the right came down in the last step: the time for a footstep's sound. */
  readonly footfalls: [boolean, boolean] = [false, false];

  readonly #joints: Object3D[];

  /** @param model Holds the bones and the skinned meshes, as the `scene` of a glTF does. */
  constructor(
    readonly character: Character,
    model: Object3D,
    clips: readonly AnimationClip[] = [],
    map: RigMap = {},
  ) {
    const joints = jointsOf(model);
    const create = () => {
      const { address } = character;
      writeRig(new Writer(), joints, clips, map);
      const created = wasm.animator_new(address);
      check(created);
      return created;
    };
    super('Animator', 'animator', create, character);
    this.#joints = joints;
    wasm.animator_states(this.address);
    const reader = new Reader();
    this.states = reader.list(() => reader.text());
    // Their bounds are those of the rest pose.
    model.traverse((part) => (part.frustumCulled &&= !('isSkinnedMesh' in part)));
    for (const joint of joints) joint.matrixAutoUpdate = true;
    this.object.add(model);
    this.draw();
  }

  /** Call it after each step of the character. It makes no garbage. */
  step(dt: number): void {
    const { address } = this;
    checkSeconds('Animator', dt);
    const state = this.state === null ? 0 : this.states.indexOf(this.state) + 1;
    if (this.state !== null && state === 0) {
      throw new GambolError(
        `Animator: state must be one of ${this.states.join(', ')}, but is "${this.state}"`,
        'state',
      );
    }
    channel[0] = dt;
    channel[1] = this.lookAt ? 1 : 0;
    putVector(2, this.lookAt ?? origin);
    for (let side = 0; side < 2; ++side) {
      const at = 5 + 7 * side;
      putVector(at, this.hands[side].point);
      putVector(at + 3, this.hands[side].normal);
      channel[at + 6] = this.hands[side].weight;
    }
    const footfalls = wasm.animator_step(address, state);
    this.footfalls[0] = (footfalls & 1) !== 0;
    this.footfalls[1] = (footfalls & 2) !== 0;
  }

  /** Places `object` and poses the bones, `blend` of the way through the last step. */
  draw(blend = 1): void {
    channel[0] = blend;
    wasm.animator_pose(this.address);
    this.object.position.fromArray(channel, 0);
    this.object.quaternion.fromArray(channel, 3);
    for (let index = 0; index < this.#joints.length; ++index) {
      const { position, quaternion, scale } = this.#joints[index];
      const at = poseSize + jointSize * index;
      position.fromArray(channel, at);
      quaternion.fromArray(channel, at + 3);
      scale.x = scale.y = scale.z = channel[at + 7];
    }
  }

  /** The model's geometry and materials stay the game's to free. */
  override dispose(): void {
    this.object.removeFromParent();
    super.dispose();
  }
}

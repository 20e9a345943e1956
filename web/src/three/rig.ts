// Describes a model's joints, clips and outline for glue/animation_exports.cpp.

import { AnimationMixer, LoopOnce, Matrix4, Vector3, type AnimationClip, type Object3D, type SkinnedMesh } from 'three';
import type { Writer } from '../channel.js';
import { GambolError } from '../wasm.js';
import { nameOf } from './nodes.js';

/** Corrections to what is guessed from names. */
export interface RigMap {
  /** The names of joints, by roles such as `hips` or `left_hand`. */
  joints?: Record<string, string>;
  /** The names of clips, by states such as `run` or one of the game's own. With an empty name, IK poses the state. */
  clips?: Record<string, string>;
}

const framesPerSecond = 30;
/** Seconds. The rest of a longer clip is left out. */
const longestClip = 60;
/** A model that is scaled to nothing in some frame keeps a size that can be divided by. */
const leastScale = 1e-6;

/** The model and all its bones, with the nodes between them, each before its descendants. */
export function jointsOf(model: Object3D): Object3D[] {
  const joints = (object: Object3D): Object3D[] => {
    const below = object.children.flatMap(joints);
    return below.length > 0 || 'isBone' in object ? [object, ...below] : [];
  };
  const all = joints(model);
  if (all.length === 0) throw new GambolError('Animator: the model has no bones');
  return all;
}

function writePose(writer: Writer, joints: Object3D[]): void {
  for (const { position, scale, quaternion } of joints) {
    writer
      .vector(position)
      .number(Math.max((scale.x + scale.y + scale.z) / 3, leastScale))
      .rotation(quaternion);
  }
}

function writeClip(writer: Writer, mixer: AnimationMixer, clip: AnimationClip, joints: Object3D[]): void {
  const duration = Math.min(Math.max(clip.duration, 0), longestClip);
  const frames = Math.ceil(duration * framesPerSecond) + 1;
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  writer.text(clip.name).number(duration, frames * joints.length);
  action.play().paused = true;
  for (let frame = 0; frame < frames; ++frame) {
    action.time = (duration * frame) / Math.max(frames - 1, 1);
    mixer.update(0);
    writePose(writer, joints);
  }
  // This gives the joints their rest pose back.
  action.stop();
}

/** Where the skinned vertices are at rest, in the frame of the model's parent. */
function outlineOf(model: Object3D): number[] {
  const points: number[] = [];
  const point = new Vector3();
  model.updateWorldMatrix(true, false);
  model.updateMatrixWorld(true);
  const toParent = model.parent?.matrixWorld.clone().invert() ?? new Matrix4();
  model.traverse((object) => {
    if (!('isSkinnedMesh' in object)) return;
    const mesh = object as SkinnedMesh;
    for (let vertex = 0; vertex < mesh.geometry.attributes.position.count; ++vertex) {
      mesh
        .getVertexPosition(vertex, point)
        .applyMatrix4(mesh.matrixWorld)
        .applyMatrix4(toParent)
        .toArray(points, points.length);
    }
  });
  return points;
}

/** @internal */
export function writeRig(writer: Writer, joints: Object3D[], clips: readonly AnimationClip[], map: RigMap): void {
  const [model] = joints;
  const indices = new Map<Object3D | null, number>(joints.map((joint, index) => [joint, index]));
  writer.number(joints.length);
  for (const joint of joints) writer.text(nameOf(joint));
  writer.list(joints.map((joint) => indices.get(joint.parent) ?? -1)).number(joints.length);
  writePose(writer, joints);

  const mixer = new AnimationMixer(model);
  writer.number(clips.length);
  for (const clip of clips) writeClip(writer, mixer, clip, joints);

  for (const entries of [Object.entries(map.joints ?? {}), Object.entries(map.clips ?? {})]) {
    writer.number(entries.length);
    for (const [key, name] of entries) writer.text(key).text(name);
  }
  writer.list(outlineOf(model), 3);
}

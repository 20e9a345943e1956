export { Animator, type HandTarget, type RigMap } from './animator.js';
export { DebugLines } from './debug_lines.js';
export type { Level, Marker, Stance } from './level.js';
export { SceneWorld } from './scene_world.js';

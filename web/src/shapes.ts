import type { Writer } from './channel.js';
import type { Vector3Like } from './math.js';
import { GambolError } from './wasm.js';

/** In metres. Capsules and cylinders are upright, and the first four are centred on their position. */
export type Shape =
  | { type: 'box'; size: Vector3Like }
  | { type: 'sphere'; radius: number }
  /** `height` is from tip to tip. */
  | { type: 'capsule'; radius: number; height: number }
  | { type: 'cylinder'; radius: number; height: number }
  /** A surface that blocks from both sides. Both lists are in threes. */
  | { type: 'mesh'; vertices: ArrayLike<number>; indices: ArrayLike<number> }
  /** The solid hull of some points, given in threes. */
  | { type: 'convex'; points: ArrayLike<number> }
  /** It runs along +X and +Z, and the sample at (x, z) is `heights[z * side + x]`. */
  | { type: 'heightField'; side: number; spacing: number; heights: ArrayLike<number> };

/** @internal For glue/shapes.hpp. */
export function writeShape(writer: Writer, shape: Shape): Writer {
  switch (shape.type) {
    case 'box':
      return writer.number(0).vector(shape.size);
    case 'sphere':
      return writer.number(1, shape.radius);
    case 'capsule':
      return writer.number(2, shape.radius, shape.height);
    case 'cylinder':
      return writer.number(3, shape.radius, shape.height);
    case 'mesh':
      for (let at = 0; at < shape.indices.length; ++at) {
        if (shape.indices[at] !== shape.indices[at] >>> 0) {
          throw new GambolError(
            `addCollider: shape.indices[${at}] is not the index of a vertex`,
            `shape.indices[${at}]`,
          );
        }
      }
      return writer.number(4).list(shape.vertices, 3).list(shape.indices, 3);
    case 'convex':
      return writer.number(5).list(shape.points, 3);
    case 'heightField':
      return writer.number(6, shape.side >>> 0, shape.spacing).list(shape.heights);
    default:
      throw new GambolError(
        'addCollider: shape.type must be box, sphere, capsule, cylinder, mesh, convex or heightField',
        'shape.type',
      );
  }
}

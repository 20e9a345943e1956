// Rapier's shapes as Gambol's.

import type { Writer } from '../channel.js';
import { identity, origin, type Pose, type QuaternionLike, type Vector3Like } from '../math.js';
import type { Shape } from '../shapes.js';
import { GambolError } from '../wasm.js';
import type { RapierCollider, RapierSoftBody } from './types.js';

/** Rapier's `ShapeType`. */
const enum Type {
  ball,
  cuboid,
  capsule,
  segment,
  polyline,
  triangle,
  triMesh,
  heightField,
  compound,
  convex,
  cylinder,
  cone,
  roundCuboid,
  roundTriangle,
  roundCylinder,
  roundCone,
  roundConvex,
  halfSpace,
  voxels,
}

/** Each shape has those of these fields that suit its type. */
interface RapierShape {
  type: Type;
  radius: number;
  halfHeight: number;
  borderRadius?: number;
  halfExtents: Vector3Like;
  a: Vector3Like;
  b: Vector3Like;
  c: Vector3Like;
  normal: Vector3Like;
  vertices: Float32Array;
  indices?: Uint32Array | null;
  nrows: number;
  ncols: number;
  heights: Float32Array;
  scale: Vector3Like;
  data: Float32Array | Int32Array;
  voxelSize: Vector3Like;
  shapes: RapierShape[];
  positions: Vector3Like[];
  rotations: QuaternionLike[];
}

/** As `ExactKind` in glue/exact_shape.cpp. */
const enum Exact {
  roundedHull,
  revolved,
  softMesh,
}

/** A shape that `Shape` cannot describe. A revolved shape's sizes are its bottom radius, top radius and half height. */
export type ExactShape =
  | { kind: Exact.roundedHull; border: number; points: ArrayLike<number> }
  | { kind: Exact.revolved; border: number; sizes: number[] }
  | { kind: Exact.softMesh; frame: Pose; vertices: Float32Array; indices: Uint32Array };

/** One collider of Gambol's, in the frame of Rapier's. */
export interface Piece extends Pose {
  shape: Shape;
  /** If it is given, it is what collides, and `shape` is a box around it. */
  exact?: ExactShape;
}

/** In metres: the edge of the box that stands for a half-space, and the radius of a line. */
const halfSpaceSize = 4000;
const lineRadius = 0.001;

const flat = (...points: Vector3Like[]) => points.flatMap(({ x, y, z }) => [x, y, z]);
const pointAt = (numbers: ArrayLike<number>, index: number): Vector3Like => ({
  x: numbers[3 * index],
  y: numbers[3 * index + 1],
  z: numbers[3 * index + 2],
});
const along = (a: Vector3Like, b: Vector3Like, scale: number) => ({
  x: a.x + b.x * scale,
  y: a.y + b.y * scale,
  z: a.z + b.z * scale,
});
const cross = (a: Vector3Like, b: Vector3Like) => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
});

function rotated(q: QuaternionLike, v: Vector3Like): Vector3Like {
  return along(v, cross(q, along(cross(q, v), v, q.w)), 2);
}

function product(a: QuaternionLike, b: QuaternionLike): QuaternionLike {
  return { ...along(along(cross(a, b), b, a.w), a, b.w), w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z };
}

/** The turn that takes +Y to `direction`. */
function upTo({ x, y, z }: Vector3Like): QuaternionLike {
  const w = Math.hypot(x, y, z) + y;
  const length = Math.hypot(z, x, w);
  return length > 1e-9 ? { x: z / length, y: 0, z: -x / length, w: w / length } : { x: 1, y: 0, z: 0, w: 0 };
}

function around(exact: ExactShape, reach: Vector3Like): Piece {
  return { shape: { type: 'box', size: along(origin, reach, 2) }, exact, position: origin, quaternion: identity };
}

function roundedHull(points: ArrayLike<number>, border: number): Piece {
  const reach = [0, 0, 0];
  for (let at = 0; at < points.length; ++at) reach[at % 3] = Math.max(reach[at % 3], Math.abs(points[at]));
  const grown = reach.map((extent) => extent + border + lineRadius);
  return around({ kind: Exact.roundedHull, border, points }, pointAt(grown, 0));
}

function revolved({ radius, halfHeight, borderRadius: border = 0 }: RapierShape, topRadius: number): Piece {
  const reach = { x: radius + border, y: halfHeight + border, z: radius + border };
  return around({ kind: Exact.revolved, border, sizes: [radius, topRadius, halfHeight] }, reach);
}

/** A soft body's mesh as it is now, and in metres how far its vertices reach from the collider's position. */
export function softMesh(body: RapierSoftBody, collider: RapierCollider): { exact: ExactShape; reach: number } {
  const mesh = body.meshOfCollider(collider) ?? 0;
  const [vertices, position] = [body.meshVertices(mesh), collider.translation()];
  let reach = 0;
  for (let at = 0; at < vertices.length; at += 3) {
    const distance = Math.hypot(
      vertices[at] - position.x,
      vertices[at + 1] - position.y,
      vertices[at + 2] - position.z,
    );
    reach = Math.max(reach, distance);
  }
  const frame = { position, quaternion: collider.rotation() };
  return {
    exact: { kind: Exact.softMesh, frame, vertices, indices: body.meshIndices(mesh) },
    reach: reach + lineRadius,
  };
}

/** A soft mesh in a cube that reaches `room` metres from its middle. */
export const softPiece = (exact: ExactShape, room: number): Piece => around(exact, { x: room, y: room, z: room });

/** For glue/exact_shape.cpp. */
export function writeExactShape(writer: Writer, shape: ExactShape): void {
  writer.number(shape.kind);
  if (shape.kind === Exact.roundedHull) writer.number(shape.border).list(shape.points, 3);
  else if (shape.kind === Exact.revolved) writer.number(shape.border, ...shape.sizes);
  else {
    writer.vector(shape.frame.position).rotation(shape.frame.quaternion).number(lineRadius);
    writer.list(shape.vertices, 3).list(shape.indices, 3);
  }
}

function line(a: Vector3Like, b: Vector3Like): Piece {
  const way = along(b, a, -1);
  const height = Math.hypot(way.x, way.y, way.z) + 2 * lineRadius;
  return {
    shape: { type: 'capsule', radius: lineRadius, height },
    position: along(a, way, 0.5),
    quaternion: upTo(way),
  };
}

/** Rapier's cells need not be square, and it cuts them along the other diagonal. */
function terrain({ nrows, ncols, heights, scale }: RapierShape): Shape {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (let column = 0; column <= ncols; ++column) {
    for (let row = 0; row <= nrows; ++row) {
      const here = column * (nrows + 1) + row;
      const beside = here + nrows + 1;
      vertices.push((column / ncols - 0.5) * scale.x, heights[here] * scale.y, (row / nrows - 0.5) * scale.z);
      if (row < nrows && column < ncols) indices.push(here, here + 1, beside, here + 1, beside + 1, beside);
    }
  }
  return { type: 'mesh', vertices, indices };
}

/** The faces that no other voxel covers. */
function voxels({ data, voxelSize }: RapierShape): Shape {
  const size = flat(voxelSize);
  const cells = new Map<string, number[]>();
  for (let at = 0; at < data.length; at += 3) {
    const cell = size.map((edge, axis) =>
      data instanceof Int32Array ? data[at + axis] : Math.floor(data[at + axis] / edge),
    );
    cells.set(cell.join(), cell);
  }
  const vertices: number[] = [];
  const indices: number[] = [];
  for (const cell of cells.values()) {
    for (let face = 0; face < 6; ++face) {
      const [axis, side] = [face >> 1, face & 1];
      if (cells.has(cell.map((index, each) => (each === axis ? index + 2 * side - 1 : index)).join())) continue;
      indices.push(...(side ? [0, 1, 2, 0, 2, 3] : [0, 2, 1, 0, 3, 2]).map((corner) => vertices.length / 3 + corner));
      for (const offset of [
        [side, 0, 0],
        [side, 1, 0],
        [side, 1, 1],
        [side, 0, 1],
      ]) {
        vertices.push(...cell.map((index, each) => (index + offset[(each - axis + 3) % 3]) * size[each]));
      }
    }
  }
  return { type: 'mesh', vertices, indices };
}

function centredShape(shape: RapierShape): Shape {
  const { radius, halfHeight } = shape;
  switch (shape.type) {
    case Type.ball:
      return { type: 'sphere', radius };
    case Type.cuboid:
      return { type: 'box', size: along(origin, shape.halfExtents, 2) };
    case Type.capsule:
      return { type: 'capsule', radius, height: 2 * (halfHeight + radius) };
    case Type.cylinder:
      return { type: 'cylinder', radius, height: 2 * halfHeight };
    case Type.triangle:
      return { type: 'mesh', vertices: flat(shape.a, shape.b, shape.c), indices: [0, 1, 2] };
    case Type.triMesh:
      return { type: 'mesh', vertices: shape.vertices, indices: shape.indices ?? [] };
    case Type.heightField:
      return terrain(shape);
    case Type.voxels:
      return voxels(shape);
    case Type.convex:
      return { type: 'convex', points: shape.vertices };
    default:
      throw new GambolError(`RapierWorld: shapes of type ${shape.type} are not known`);
  }
}

export function piecesOf(source: { readonly type: number }): Piece[] {
  const shape = source as RapierShape;
  const border = shape.borderRadius ?? 0;
  switch (shape.type) {
    case Type.compound:
      return shape.shapes.flatMap((child, index) => {
        const [position, quaternion] = [shape.positions[index], shape.rotations[index]];
        return piecesOf(child).map((piece) => ({
          ...piece,
          position: along(position, rotated(quaternion, piece.position), 1),
          quaternion: product(quaternion, piece.quaternion),
        }));
      });
    case Type.halfSpace: {
      const quaternion = upTo(shape.normal);
      const size = { x: halfSpaceSize, y: halfSpaceSize, z: halfSpaceSize };
      return [
        {
          shape: { type: 'box', size },
          position: rotated(quaternion, { x: 0, y: -halfSpaceSize / 2, z: 0 }),
          quaternion,
        },
      ];
    }
    case Type.cone:
    case Type.roundCone:
      return [revolved(shape, 0)];
    case Type.roundCylinder:
      return [revolved(shape, shape.radius)];
    case Type.roundConvex:
      return [roundedHull(shape.vertices, border)];
    case Type.roundTriangle:
      return [roundedHull(flat(shape.a, shape.b, shape.c), border)];
    case Type.roundCuboid: {
      const { x, y, z } = shape.halfExtents;
      return [
        roundedHull(
          [-x, x].flatMap((a) => [-y, y].flatMap((b) => [a, b, -z, a, b, z])),
          border,
        ),
      ];
    }
    case Type.segment:
      return [line(shape.a, shape.b)];
    case Type.polyline: {
      const { vertices } = shape;
      if (!vertices)
        throw new GambolError(
          'RapierWorld: Rapier gives no vertices for a restored polyline; call setShape on its collider',
        );
      const ends = shape.indices?.length
        ? shape.indices
        : Array.from({ length: 2 * (vertices.length / 3 - 1) }, (_, n) => (n + 1) >> 1);
      return Array.from({ length: ends.length / 2 }, (_, n) =>
        line(pointAt(vertices, ends[2 * n]), pointAt(vertices, ends[2 * n + 1])),
      );
    }
    default:
      return [{ shape: centredShape(shape), position: origin, quaternion: identity }];
  }
}

/** Whether Rapier can resize such a shape in place, which leaves its `shape` as it was. */
export function isResizable({ type }: { readonly type: Type }): boolean {
  return type <= Type.capsule || (type >= Type.cylinder && type <= Type.roundCone);
}

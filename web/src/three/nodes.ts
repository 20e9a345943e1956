// Reads an Object3D as the nodes of a level file.

import { Matrix4, Vector3, type BatchedMesh, type InstancedMesh, type Material, type Mesh, type Object3D } from 'three';

/** A run of a mesh's corners that has one material. */
export interface Piece {
  mesh: Mesh;
  start: number;
  count: number;
  material: Material;
}

export interface SceneNode {
  object: Object3D;
  /** Its index in an instanced or batched mesh, or -1. */
  instance: number;
  /** The index of an earlier node, or -1. */
  parent: number;
  isHidden: boolean;
  pieces: Piece[];
  properties: object;
}

const deepestProperty = 4;
const longestProperty = 256;
const unmoved = new Matrix4();
const instanceMatrix = new Matrix4();

export const isMesh = (object: Object3D): object is Mesh => 'isMesh' in object;
const isInstanced = (object: Object3D): object is InstancedMesh => 'isInstancedMesh' in object;
const isBatched = (object: Object3D): object is BatchedMesh => 'isBatchedMesh' in object;

/** The node's name in its file. GLTFLoader takes the dots out of `name`, and numbers those that repeat. */
export const nameOf = (object: Object3D): string =>
  typeof object.userData.name === 'string' ? object.userData.name : object.name;

/** Games keep arbitrary objects in `userData`. This leaves out all but small, plain values. */
export function plainData(value: unknown, depth = 0): unknown {
  if (typeof value === 'boolean' || typeof value === 'number' || typeof value === 'string') return value;
  if (typeof value !== 'object' || value === null || depth > deepestProperty) return undefined;
  if (value instanceof Vector3) return value.toArray();
  if (Array.isArray(value)) {
    const items = value.length > longestProperty ? [undefined] : value.map((item) => plainData(item, depth + 1));
    return items.includes(undefined) ? undefined : items;
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return undefined;
  // A table with an `x` would be taken for a vector.
  const entries = Object.entries(value).filter(([key]) => depth > 0 || key !== 'x');
  return Object.fromEntries(entries.map(([key, item]) => [key, plainData(item, depth + 1)]));
}

/** Valid until the next call. */
export function matrixOf({ object, instance }: SceneNode): Matrix4 {
  if (instance < 0) return object.matrixWorld;
  (object as InstancedMesh | BatchedMesh).getMatrixAt(instance, instanceMatrix);
  return instanceMatrix.premultiply(object.matrixWorld);
}

function piecesOf(mesh: Mesh, range = mesh.geometry.drawRange): Piece[] {
  const { index, attributes, groups } = mesh.geometry;
  const end = Math.min((index ?? attributes.position)?.count ?? 0, range.start + range.count);
  const { material } = mesh;
  const runs = Array.isArray(material) ? groups : [{ start: 0, count: Infinity, materialIndex: 0 }];
  return runs.flatMap((run) => {
    const start = Math.max(run.start, range.start);
    const count = Math.min(run.start + run.count, end) - start;
    const own = Array.isArray(material) ? material[run.materialIndex ?? 0] : material;
    return own && count > 0 ? [{ mesh, start, count, material: own }] : [];
  });
}

/** GLTFLoader makes a node whose mesh has several materials a group, with a child for each. */
function isPrimitive(child: Object3D, parent: Object3D): child is Mesh {
  const isLoadedGroup = 'isGroup' in parent && 'name' in parent.userData;
  const isBare = !('name' in child.userData) && child.children.length === 0 && child.matrix.equals(unmoved);
  return isLoadedGroup && isBare && isMesh(child) && !isInstanced(child) && !isBatched(child) && child.visible;
}

function instancesOf(mesh: BatchedMesh): number[] {
  const ids: number[] = [];
  for (let id = 0; id < mesh.maxInstanceCount && ids.length < mesh.instanceCount; ++id) {
    try {
      mesh.getGeometryIdAt(id);
      ids.push(id);
    } catch {
      // The instance was deleted. three.js has no other way to report that.
    }
  }
  return ids;
}

/** Each parent comes before its children. World matrices must be up to date. */
export function nodesOf(root: Object3D): SceneNode[] {
  const nodes: SceneNode[] = [];
  const visit = (object: Object3D, parent: number, isParentHidden: boolean) => {
    const isHidden = isParentHidden || !object.visible;
    const primitives = object.children.filter((child) => isPrimitive(child, object));
    const properties = plainData({ ...primitives[0]?.userData, ...object.userData }) as object;
    const node = {
      object,
      instance: -1,
      parent,
      isHidden,
      properties,
      pieces: primitives.flatMap((mesh) => piecesOf(mesh)),
    };
    const first = nodes.length;
    if (isInstanced(object)) {
      const pieces = piecesOf(object);
      for (let instance = 0; instance < object.count; ++instance) nodes.push({ ...node, instance, pieces });
    } else if (isBatched(object)) {
      for (const instance of instancesOf(object)) {
        const range = object.getGeometryRangeAt(object.getGeometryIdAt(instance));
        const pieces = range ? piecesOf(object, range) : [];
        nodes.push({ ...node, instance, pieces, isHidden: isHidden || !object.getVisibleAt(instance) });
      }
    } else {
      nodes.push(isMesh(object) ? { ...node, pieces: piecesOf(object) } : node);
    }
    const own = nodes.length > first ? first : parent;
    for (const child of object.children) {
      // An animator holds a character, which must not become its own wall.
      if (!primitives.includes(child as Mesh) && !('isGambolAnimator' in child)) visit(child, own, isHidden);
    }
  };
  visit(root, -1, false);
  return nodes;
}

import { Box3, Vector3, type Material, type Matrix4, type Object3D } from 'three';
import { check, Reader, Writer } from '../channel.js';
import type { Pose, Vector3Like } from '../math.js';
import { Resource } from '../resource.js';
import { channel, wasm } from '../wasm.js';
import type { Body, World } from '../world.js';
import { matrixOf, nameOf, nodesOf, plainData, type Piece, type SceneNode } from './nodes.js';

export interface Marker extends Pose {
  readonly name: string;
}

/** The capsule that must fit, in metres. A character's settings will do. */
export interface Stance {
  readonly radius: number;
  readonly height: number;
}

/** A node that collides. */
interface Solid {
  node: SceneNode;
  index: number;
  bodies: Body[];
  /** Its world matrix as the world last had it. */
  matrix: Float64Array;
}

const standardStance: Stance = { radius: 0.3, height: 1.8 };
/** The size of one batch that is passed through the channel. */
const trianglesInBatch = 4096;
const corner = new Vector3();

function putAffine({ elements }: Matrix4): void {
  for (let at = 0; at < 12; ++at) channel[at] = elements[at + Math.floor(at / 3)];
}

function isWithin(object: Object3D | null, ancestor: Object3D): boolean {
  while (object && object !== ancestor) object = object.parent;
  return object !== null;
}

/** What an `Object3D` has put in a `SceneWorld`. To dispose of it takes that out again. */
export class Level extends Resource {
  readonly spawns: Marker[] = [];
  readonly markers: Marker[] = [];
  /** The ids of its camera volumes, by name. A name that repeats gets a number, as in "Hall 2". */
  readonly volumes = new Map<string, number>();
  /** Properties that made no sense, and the like. */
  readonly warnings: string[] = [];
  /** The bounding box of the level's colliders when they were added. */
  readonly bounds = new Box3();

  #solids: Solid[] = [];
  #allVolumes: { name: string; volume: number; object: Object3D }[] = [];
  readonly #nodeOf = new Map<Body, SceneNode>();
  /** The meshes that are kept from being drawn, with the layers that they had. */
  readonly #undrawn = new Map<Object3D, number>();
  #toHide: Object3D[] = [];

  /** @internal */
  constructor(
    readonly world: World,
    readonly root: Object3D,
    name: string,
  ) {
    const owner = world.address;
    super('Level', 'level', () => (new Writer().text(name), wasm.level_new()), world);
    try {
      root.updateWorldMatrix(true, false);
      root.updateMatrixWorld(true);
      const nodes = nodesOf(root);
      const materials = new Map<Material, number>();
      for (const node of nodes) this.#send(node, name, materials);
      check(wasm.level_build(this.address, owner));
      this.#receive(nodes);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** The first spawn point, or else the best place to stand. It throws if there is no floor with room. */
  findStart({ radius, height }: Stance = standardStance): Pose {
    new Writer().number(radius, height);
    check(wasm.level_find_start(this.address, this.world.address));
    return new Reader().pose();
  }

  /** Up to `count` places to stand, spread over the largest area that a body can walk around in. */
  findPlaces(count: number, { radius, height }: Stance = standardStance): Vector3Like[] {
    new Writer().number(radius, height);
    const length = wasm.level_find_places(this.address, this.world.address, Math.max(count, 0));
    const reader = new Reader();
    return Array.from({ length }, () => reader.vector());
  }

  override dispose(): void {
    if (this.disposed) return;
    this.#release(() => true);
    super.dispose();
  }

  /** @internal */
  nodeOf(body: Body): SceneNode | undefined {
    return this.#nodeOf.get(body);
  }

  /** @internal */
  bodiesOf(object: Object3D): Body[] {
    return this.#solids.filter(({ node }) => isWithin(node.object, object)).flatMap((solid) => solid.bodies);
  }

  /** @internal Takes out all that `object` and those below it have put in the world. */
  remove(object: Object3D): void {
    if (isWithin(this.root, object)) this.dispose();
    else this.#release((other) => isWithin(other, object));
  }

  /** @internal Stops drawing the meshes that only stand for colliders. Earlier levels must have released them. */
  hideColliderMeshes(): void {
    // Layers hide a mesh and leave its children.
    for (const mesh of this.#toHide.splice(0)) {
      if (!this.#undrawn.has(mesh)) this.#undrawn.set(mesh, mesh.layers.mask);
      mesh.layers.disableAll();
    }
  }

  /** @internal Brings the colliders to where their nodes now are. With `only`, those below it go there at once. */
  follow(only?: Object3D): void {
    const solids = this.#solids;
    let hasOrphans = false;
    this.root.updateWorldMatrix(true, true);
    for (let at = 0; at < solids.length; ++at) {
      const { node, index, matrix } = solids[at];
      if (!isWithin(node.object, only ?? this.root)) {
        hasOrphans = !only;
        continue;
      }
      const now = matrixOf(node);
      let hasMoved = false;
      for (let element = 0; element < 16; ++element) hasMoved ||= matrix[element] !== now.elements[element];
      if (!hasMoved) continue;
      putAffine(now);
      check(wasm.level_move_node(this.address, this.world.address, index, only !== undefined));
      for (let element = 0; element < 16; ++element) matrix[element] = now.elements[element];
    }
    if (hasOrphans) this.#dropOrphans();
  }

  #dropOrphans(): void {
    this.#drop((object) => !isWithin(object, this.root));
  }

  #release(isReleased: (object: Object3D) => boolean): void {
    this.#drop(isReleased);
    this.#allVolumes = this.#allVolumes.filter(({ name, volume, object }) => {
      if (!isReleased(object)) return true;
      this.world.removeVolume(volume);
      this.volumes.delete(name);
      return false;
    });
    for (const [mesh, layers] of this.#undrawn) {
      if (!isReleased(mesh)) continue;
      mesh.layers.mask = layers;
      this.#undrawn.delete(mesh);
    }
  }

  #drop(isDropped: (object: Object3D) => boolean): void {
    this.#solids = this.#solids.filter(({ node, bodies }) => {
      if (!isDropped(node.object)) return true;
      for (const body of bodies) {
        this.world.removeCollider(body);
        this.#nodeOf.delete(body);
      }
      return false;
    });
  }

  #send(node: SceneNode, level: string, materials: Map<Material, number>): void {
    const name = nameOf(node.object);
    const writer = new Writer();
    writer.skip(12);
    putAffine(matrixOf(node));
    const { position, quaternion, scale } = node.object;
    writer
      .vector(position)
      .rotation(quaternion)
      .vector(scale)
      .text(name)
      .document(`${level}: node ${JSON.stringify(name)}`, node.properties);
    check(wasm.level_add_node(this.address, node.parent, node.isHidden));
    for (const piece of node.pieces) {
      const { material } = piece;
      if (!materials.has(material)) {
        new Writer().document(
          `${level}: material ${JSON.stringify(material.name)}`,
          plainData({ ...material.userData }),
        );
        wasm.level_add_material(this.address);
        materials.set(material, materials.size);
      }
      this.#sendTriangles(piece, materials.get(material) ?? 0);
    }
  }

  #sendTriangles({ mesh, start, count }: Piece, material: number): void {
    const { index } = mesh.geometry;
    const total = Math.floor(count / 3);
    for (let first = 0; first < total; first += trianglesInBatch) {
      const triangles = Math.min(trianglesInBatch, total - first);
      new Writer().skip(9 * triangles);
      for (let at = 0; at < 3 * triangles; ++at) {
        const item = start + 3 * first + at;
        mesh.getVertexPosition(index ? index.getX(item) : item, corner).toArray(channel, 3 * at);
      }
      check(wasm.level_add_triangles(this.address, triangles, material));
    }
  }

  #receive(nodes: SceneNode[]): void {
    const reader = new Reader();
    const shown = new Set<Object3D>();
    for (let left = reader.number(); left > 0; --left) {
      const [body, index, isWater] = [reader.number(), reader.number(), reader.flag()];
      const node = nodes[index];
      if (this.#solids.at(-1)?.node !== node) {
        this.#solids.push({ node, index, bodies: [], matrix: Float64Array.from(matrixOf(node).elements) });
      }
      this.#solids.at(-1)?.bodies.push(body);
      this.#nodeOf.set(body, node);
      if (isWater) shown.add(node.object);
    }
    this.#allVolumes = reader.list(() => {
      const [name, volume] = [reader.text(), reader.number()];
      this.volumes.set(name, volume);
      return { name, volume, object: nodes[reader.number()].object };
    });
    reader.list(() => shown.add(nodes[reader.number()].object));
    for (const markers of [this.spawns, this.markers])
      reader.list(() => markers.push({ name: reader.text(), ...reader.pose() }));
    reader.list(() => this.warnings.push(reader.text()));
    this.bounds.min.copy(reader.vector());
    this.bounds.max.copy(reader.vector());
    const undrawn = nodes.filter((node) => !shown.has(node.object) && !node.isHidden);
    this.#toHide = undrawn.flatMap((node) => node.pieces.map((piece) => piece.mesh));
  }
}

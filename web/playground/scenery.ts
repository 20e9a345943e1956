// The boxes, rods and rings that the course is made of.

import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

export type Triple = [x: number, y: number, z: number];

export const palette = {
  brick: 0xd98a68,
  plaster: 0xf0dcc0,
  slate: 0x8f96b8,
  roof: 0xe6dfd6,
  ink: 0x2b2f4a,
  orange: 0xff7a45,
  teal: 0x2cc4b0,
  yellow: 0xffcf4a,
  pink: 0xf0598a,
  water: 0x3fb4e8,
};

/** In metres: the height of the street, and the size of a storey's bay. */
export const street = -45;
const bay = 3.2;

const grey = (shade: number): Triple => [shade, shade, shade];

/** A texture that repeats every `metres`. `tint` takes fractions of its width and height. */
function pattern(metres: number, tint: (u: number, v: number) => Triple): THREE.Texture {
  const side = 256;
  const pixels = new Uint8Array(4 * side * side).fill(255);
  for (let at = 0; at < side * side; ++at) {
    pixels.set(
      tint((at % side) / side, Math.floor(at / side) / side).map((channel) => 255 * channel),
      4 * at,
    );
  }
  const texture = new THREE.DataTexture(pixels, side, side);
  texture.repeat.setScalar(1 / metres);
  return Object.assign(texture, {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    anisotropy: 4,
    needsUpdate: true,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps: true,
  });
}

function windowTint(u: number, v: number): Triple {
  const inset = Math.min(0.27 - Math.abs(u - 0.5), 0.24 - Math.abs(v - 0.45));
  if (inset < 0) return grey(v > 0.97 ? 0.75 : 0.92);
  return inset < 0.018 || Math.abs(u - 0.5) < 0.007 ? grey(1) : [0.04 + 0.14 * v, 0.16 + 0.45 * v, 0.45 + 0.8 * v];
}

const textures = {
  plain: null,
  tiles: pattern(1, (u, v) => grey(Math.min(u, v) < 0.015 ? 0.76 : 1)),
  windows: pattern(bay, windowTint),
};
export type Finish = keyof typeof textures;

/** Between two corners, with texture coordinates in metres. */
export function boxGeometry(min: Triple, max: Triple): THREE.BufferGeometry {
  const box = new THREE.Box3(new THREE.Vector3(...min), new THREE.Vector3(...max));
  const geometry = new THREE.BoxGeometry(...box.getSize(new THREE.Vector3()).toArray());
  geometry.translate(...box.getCenter(new THREE.Vector3()).toArray());
  const { position, normal, uv } = geometry.attributes;
  for (let vertex = 0; vertex < uv.count; ++vertex) {
    const [x, y, z] = [position.getX(vertex) - min[0], position.getY(vertex) - max[1], position.getZ(vertex) - min[2]];
    uv.setXY(vertex, normal.getX(vertex) === 0 ? x : z, normal.getY(vertex) === 0 ? y : z);
  }
  return geometry;
}

export function rodGeometry(from: Triple, to: Triple, radius: number): THREE.BufferGeometry {
  return new THREE.TubeGeometry(
    new THREE.LineCurve3(new THREE.Vector3(...from), new THREE.Vector3(...to)),
    1,
    radius,
    8,
  );
}

export function paint(geometry: THREE.BufferGeometry, color: THREE.ColorRepresentation): THREE.BufferGeometry {
  const channels = new THREE.Color(color).toArray();
  const colors = new Float32Array(3 * geometry.attributes.position.count).map((_, at) => channels[at % 3]);
  return geometry.setAttribute('color', new THREE.BufferAttribute(colors, 3));
}

/** Gathers a level as a modelling tool would export it: a few meshes to draw, and a box for each collider. */
export class Builder {
  readonly #root = new THREE.Group();
  readonly #drawn = new Map<Finish, THREE.BufferGeometry[]>();

  /** It does not collide. */
  draw(geometry: THREE.BufferGeometry, color: THREE.ColorRepresentation, finish: Finish = 'plain'): void {
    this.#drawn.set(finish, [...(this.#drawn.get(finish) ?? []), paint(geometry, color)]);
  }

  /** It is not drawn. */
  collide(min: Triple, max: Triple, properties = {}): void {
    const mesh = new THREE.Mesh(boxGeometry(min, max));
    this.#root.add(Object.assign(mesh, { visible: false, userData: { collider: 'box', ...properties } }));
  }

  solid(min: Triple, max: Triple, color: number, finish: Finish = 'tiles', properties = {}): void {
    this.draw(boxGeometry(min, max), color, finish);
    this.collide(min, max, properties);
  }

  /** From the street up to a roof, between two corners of X and Z. */
  building(
    [left, far]: number[],
    [right, near]: number[],
    roof: number,
    color: THREE.ColorRepresentation,
    collides = true,
  ): void {
    const eaves = roof - 0.5;
    this.draw(boxGeometry([left, street, far], [right, eaves, near]), color, 'windows');
    this.draw(boxGeometry([left, eaves, far], [right, roof, near]), palette.roof, collides ? 'tiles' : 'plain');
    if (collides) this.collide([left, street, far], [right, roof, near]);
  }

  finish(): THREE.Group {
    for (const [finish, geometries] of this.#drawn) {
      const material = new THREE.MeshLambertMaterial({ map: textures[finish], vertexColors: true });
      const mesh = new THREE.Mesh(mergeGeometries(geometries), material);
      this.#root.add(Object.assign(mesh, { userData: { collider: 'none' } }));
    }
    return this.#root;
  }
}

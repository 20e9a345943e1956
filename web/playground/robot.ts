// The playground's own character: a skinned mesh with no clips, which IK alone poses.

import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { paint, palette, type Triple } from './scenery.js';

/** A rounded box, by its size and its middle in the frame of its bone. */
type Plate = [size: Triple, middle: Triple, color: number];

const shell = 0xf7f4ef;
const { ink, orange, teal } = palette;

/** In a T-pose that faces -Z. */
export function buildRobot(): THREE.Object3D {
  const model = new THREE.Group();
  const bones: THREE.Bone[] = [];
  const pieces: THREE.BufferGeometry[] = [];

  function addBone(name: string, parent: THREE.Object3D, offset: Triple, ...plates: Plate[]): THREE.Bone {
    const bone = Object.assign(new THREE.Bone(), { name });
    bone.position.set(...offset);
    parent.add(bone);
    bone.updateWorldMatrix(true, false);
    for (const [size, middle, color] of plates) {
      const piece = new RoundedBoxGeometry(...size, 2, 0.4 * Math.min(...size))
        .translate(...middle)
        .applyMatrix4(bone.matrixWorld);
      const each = (first: number) =>
        Array.from({ length: 4 * piece.attributes.position.count }, (_, at) => (at % 4 ? 0 : first));
      piece.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(each(bones.length), 4));
      piece.setAttribute('skinWeight', new THREE.Float32BufferAttribute(each(1), 4));
      pieces.push(paint(piece, color));
    }
    bones.push(bone);
    return bone;
  }

  const hips = addBone('hips', model, [0, 0.94, 0], [[0.32, 0.17, 0.21], [0, 0, 0], ink]);
  const spine = addBone('spine', hips, [0, 0.1, 0], [[0.23, 0.22, 0.17], [0, 0.05, 0], ink]);
  const chest = addBone(
    'chest',
    spine,
    [0, 0.16, 0],
    [[0.4, 0.34, 0.25], [0, 0.13, 0], orange],
    [[0.26, 0.27, 0.12], [0, 0.12, 0.15], shell],
    [[0.15, 0.04, 0.04], [0, 0.18, 0.2], teal],
  );
  const neck = addBone('neck', chest, [0, 0.29, 0], [[0.09, 0.1, 0.09], [0, 0.03, 0], ink]);
  addBone(
    'head',
    neck,
    [0, 0.06, 0],
    [[0.26, 0.25, 0.27], [0, 0.125, 0], shell],
    [[0.21, 0.1, 0.1], [0, 0.135, -0.1], ink],
    [[0.13, 0.025, 0.03], [0, 0.135, -0.14], teal],
  );
  for (const [side, out] of [
    ['l', -1],
    ['r', 1],
  ] as const) {
    const arm = addBone(
      `upperarm_${side}`,
      chest,
      [0.23 * out, 0.22, 0],
      [[0.16, 0.15, 0.16], [0.03 * out, 0, 0], shell],
      [[0.3, 0.085, 0.085], [0.16 * out, 0, 0], ink],
    );
    const forearm = addBone(
      `lowerarm_${side}`,
      arm,
      [0.29 * out, 0, 0],
      [[0.27, 0.11, 0.11], [0.13 * out, 0, 0], shell],
    );
    addBone(`hand_${side}`, forearm, [0.27 * out, 0, 0], [[0.15, 0.055, 0.1], [0.06 * out, 0, 0], ink]);
    const thigh = addBone(`thigh_${side}`, hips, [0.1 * out, -0.03, 0], [[0.155, 0.38, 0.17], [0, -0.2, 0], shell]);
    const calf = addBone(
      `calf_${side}`,
      thigh,
      [0, -0.42, 0],
      [[0.11, 0.12, 0.12], [0, 0, 0], ink],
      [[0.125, 0.35, 0.14], [0, -0.21, 0], shell],
    );
    const foot = addBone(`foot_${side}`, calf, [0, -0.41, 0], [[0.13, 0.11, 0.27], [0, -0.025, -0.055], orange]);
    addBone(`ball_${side}`, foot, [0, -0.06, -0.13]);
  }

  const mesh = new THREE.SkinnedMesh(
    mergeGeometries(pieces),
    new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 0.5 }),
  );
  mesh.bind(new THREE.Skeleton(bones));
  return model.add(mesh);
}

import * as THREE from 'three';

/** A skinned body 180 units tall that faces +Z, with Mixamo's names: unlike Gambol's own in every convention. */
export function makeHumanoid() {
  /** @type {Record<string, THREE.Bone>} */
  const bones = {};
  const model = new THREE.Group();
  /** @type {(name: string, parent: string, x: number, y: number, z?: number) => void} */
  const add = (name, parent, x, y, z = 0) => {
    bones[name] = Object.assign(new THREE.Bone(), { name: `mixamorig${name}` });
    (bones[parent] ?? model).add(bones[name].translateX(x).translateY(y).translateZ(z));
  };
  add('Hips', '', 0, 95);
  add('Spine', 'Hips', 0, 20);
  add('Head', 'Spine', 0, 42);
  for (const [side, out] of /** @type {const} */ ([
    ['Left', 1],
    ['Right', -1],
  ])) {
    add(`${side}Arm`, 'Spine', 20 * out, 28);
    add(`${side}ForeArm`, `${side}Arm`, 30 * out, 0);
    add(`${side}Hand`, `${side}ForeArm`, 28 * out, 0);
    add(`${side}UpLeg`, 'Hips', 10 * out, -2);
    add(`${side}Leg`, `${side}UpLeg`, 0, -43);
    add(`${side}Foot`, `${side}Leg`, 0, -42);
    add(`${side}ToeBase`, `${side}Foot`, 0, -6, 13);
  }
  // Under each foot, and on top of the head.
  const all = Object.values(bones);
  const indices = [bones.LeftFoot, bones.RightFoot, bones.Head].flatMap((bone) => [all.indexOf(bone), 0, 0, 0]);
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute([10, 0, 0, -10, 0, 0, 0, 180, 0], 3))
    .setAttribute('skinIndex', new THREE.Uint16BufferAttribute(indices, 4))
    .setAttribute('skinWeight', new THREE.Float32BufferAttribute([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0], 4));
  const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshStandardMaterial());
  model.add(mesh).updateMatrixWorld(true);
  mesh.bind(new THREE.Skeleton(all));
  return { model, mesh, bones };
}

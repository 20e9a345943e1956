import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

// three.js's loaders report progress by this, which Node lacks.
Object.assign(globalThis, { ProgressEvent: Event });

/** Without its textures, which Node cannot decode. */
export function loadGltf(/** @type {string} */ path) {
  const loader = new GLTFLoader();
  for (const name of ['no textures', 'EXT_texture_webp']) {
    loader.register(() => /** @type {never} */ ({ name, loadTexture: async () => null }));
  }
  loader.manager.setURLModifier((url) =>
    url.startsWith('data:') ? url : `data:;base64,${readFileSync(join(dirname(path), basename(url)), 'base64')}`,
  );
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
}

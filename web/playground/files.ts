// The visitor's own levels and characters, picked or dropped.

import { LoadingManager } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { byId, messageOf, showMessage } from './dom.js';
import type { Game } from './game.js';

const largestFile = 512 * 2 ** 20;
const draco = new DRACOLoader();

/** Says what is wrong with a file before the loader gives a more obscure reason. */
function checkForm(bytes: ArrayBuffer): void {
  const start = new TextDecoder().decode(bytes.slice(0, 64));
  if (bytes.byteLength === 0) throw new Error('it is empty');
  if (start.startsWith('version https://git-lfs'))
    throw new Error('it is only a Git LFS pointer; fetch it with "git lfs pull"');
  if (!/^(glTF|\s*\{)/.test(start)) throw new Error('it is not a glTF file; export it as .glb');
  const lengthAt = 8;
  if (
    start.startsWith('glTF') &&
    (bytes.byteLength < lengthAt + 4 || new DataView(bytes).getUint32(lengthAt, true) > bytes.byteLength)
  ) {
    throw new Error('it is cut short');
  }
}

/** Adds the names of images that could not be had to `warnings`. */
async function parse(file: File, warnings: string[]): Promise<GLTF> {
  if (file.size > largestFile) throw new Error('it is larger than the limit of 512 MiB');
  const bytes = await file.arrayBuffer();
  checkForm(bytes);
  // A page cannot read the files beside one that it is given, and must not fetch what that one names.
  const missing = new Set<string>();
  const manager = new LoadingManager().setURLModifier((url) =>
    /^(data|blob):/.test(url) ? url : (missing.add(url), 'data:,'),
  );
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(draco);
  const lack = () => `it needs ${[...missing].join(', ')}, which a page cannot read; export it as one .glb`;
  const gltf = await loader.parseAsync(bytes, '').catch((error: unknown) => {
    throw missing.size > 0 ? new Error(lack()) : error;
  });
  if (missing.size > 0) warnings.push(`${file.name}: ${lack()}`);
  if (gltf.scenes.length === 0) throw new Error('it has no scene');
  return gltf;
}

export function setUpFiles(game: Game, onLoaded: () => void): void {
  let latest: File | undefined;

  async function open(kind: string, file: File | undefined): Promise<void> {
    if (!file) return;
    latest = file;
    showMessage(`Loading ${file.name}…`);
    try {
      const warnings: string[] = [];
      const { scene, animations } = await parse(file, warnings);
      if (file !== latest) return;
      if (kind === 'level') game.loadLevel(scene, file.name);
      else game.loadCharacter(scene, animations);
      showMessage([...warnings, ...(kind === 'level' ? game.level.warnings : [])].join('\n'));
      onLoaded();
    } catch (error) {
      if (file === latest)
        showMessage(
          `${file.name} cannot be used as a ${kind}: ${messageOf(error).replace(`${file.name}: `, '').replace('Animator: ', '')}.`,
        );
    }
  }

  const overlay = byId('drop');
  for (const zone of overlay.querySelectorAll('div')) {
    const kind = zone.dataset.kind ?? '';
    const picker = byId<HTMLInputElement>(`${kind}-file`);
    byId(`open-${kind}`).onclick = () => picker.click();
    picker.onchange = () => {
      void open(kind, picker.files?.[0]);
      picker.value = '';
    };
    zone.ondragenter = zone.ondragleave = (event) => zone.classList.toggle('over', event.type === 'dragenter');
  }
  window.ondragenter = window.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    overlay.hidden = false;
  };
  overlay.ondragleave = (event) => (overlay.hidden = event.relatedTarget === null);
  addEventListener('drop', (event) => {
    event.preventDefault();
    overlay.hidden = true;
    overlay.querySelector('.over')?.classList.remove('over');
    void open(event.clientX < innerWidth / 2 ? 'level' : 'character', event.dataTransfer?.files[0]);
  });
}

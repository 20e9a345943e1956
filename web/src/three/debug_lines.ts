import { BufferAttribute, BufferGeometry, Color, DynamicDrawUsage, LineBasicMaterial, LineSegments } from 'three';
import type { Character } from '../character.js';
import { channel, wasm } from '../wasm.js';

/** For the capsules, contacts, blockers, the ground, the span in which ground is looked for, and the velocity. */
const colors = [0xffffff, 0xffd23f, 0xff3b5c, 0x3ddc84, 0x53b7ff, 0xc77dff].map((hex) => new Color(hex));
const numbersInLine = 7;

/** Shows a character's capsules and their contacts. */
export class DebugLines extends LineSegments<BufferGeometry, LineBasicMaterial> {
  constructor(readonly character: Character) {
    super(
      new BufferGeometry(),
      new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true, toneMapped: false }),
    );
    this.frustumCulled = false;
    this.#makeRoom(256);
  }

  /** Call it before drawing. */
  update(): void {
    const count = wasm.character_debug_lines(this.character.address);
    if (2 * count > this.geometry.attributes.position.count) this.#makeRoom(2 * count);
    const { position, color } = this.geometry.attributes;
    // Positions are relative to the character, so that 32-bit floats stay precise.
    const { x, y, z } = this.position.copy(this.character.position);
    for (let end = 0; end < 2 * count; ++end) {
      const line = numbersInLine * (end >> 1);
      const at = line + 3 * (end & 1);
      const { r, g, b } = colors[channel[line + 6] % colors.length];
      position.setXYZ(end, channel[at] - x, channel[at + 1] - y, channel[at + 2] - z);
      color.setXYZ(end, r, g, b);
    }
    position.needsUpdate = color.needsUpdate = true;
    this.geometry.setDrawRange(0, 2 * count);
  }

  #makeRoom(lines: number): void {
    this.geometry.dispose();
    for (const name of ['position', 'color']) {
      this.geometry.setAttribute(name, new BufferAttribute(new Float32Array(6 * lines), 3).setUsage(DynamicDrawUsage));
    }
  }
}

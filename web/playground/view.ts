// Draws the game under an evening sky, at the best quality that keeps up.

import * as THREE from 'three';
import { DebugLines } from 'gambol/three';
import type { Game } from './game.js';
import { palette } from './scenery.js';

const horizon = new THREE.Color(0xf6cfae);
const zenith = new THREE.Color(0x4f74c4);
const toSun = new THREE.Vector3(-0.55, 0.6, 0.45).normalize();
/** In metres around the character. */
const shadowReach = 26;
/** A character that should be fainter than this is not drawn. */
const leastOpacity = 0.5;

/** From the best down. `pixels` is the most that are drawn. */
const qualities = {
  high: { pixels: 4e6, shadows: true },
  medium: { pixels: 1e6, shadows: true },
  low: { pixels: 2e5, shadows: false },
};
type Quality = keyof typeof qualities;
/**
 * The quality drops when a frame takes longer than `slowFrame`, on average over `trial` and a few frames. In seconds.
 */
const slowFrame = 1 / 25;
const trial = 1.5;
const fewestTrialFrames = 4;
/** A longer frame is taken for a tab that was hidden. */
const longestFrame = 2;

function makeSky(): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(1, 12, 24);
  const { position } = geometry.attributes;
  const colors = Array.from({ length: position.count }, (_, vertex) =>
    horizon
      .clone()
      .lerp(zenith, Math.min(1.25 * Math.max(position.getY(vertex), 0) ** 0.6, 1))
      .toArray(),
  );
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 3));
  const material = new THREE.MeshBasicMaterial({
    vertexColors: true,
    side: THREE.BackSide,
    fog: false,
    depthTest: false,
    depthWrite: false,
  });
  return Object.assign(new THREE.Mesh(geometry, material), { renderOrder: -1 });
}

export class View {
  readonly camera = new THREE.PerspectiveCamera();
  readonly debugLines: DebugLines;
  quality: Quality;
  /** The fraction of the screen's height by which the picture is raised, out from under a card. */
  lift = 0;

  readonly #renderer: THREE.WebGLRenderer;
  readonly #sky = makeSky();
  readonly #sun = new THREE.DirectionalLight(0xffecd2, 2.6);
  readonly #fog = new THREE.Fog(horizon, 25, 190);
  /** Marks the next checkpoint. */
  readonly #ring = new THREE.Mesh(
    new THREE.RingGeometry(0.85, 1.05, 40).rotateX(-Math.PI / 2).translate(0, 0.02, 0),
    new THREE.MeshBasicMaterial({ color: palette.orange }),
  );
  readonly #isFixed: boolean;
  #frames = 0;
  #seconds = 0;

  /** Throws without WebGL 2. With a `wanted` quality that it knows, it keeps to that. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly game: Game,
    wanted: string,
  ) {
    this.#isFixed = Object.hasOwn(qualities, wanted);
    this.quality = this.#isFixed ? (wanted as Quality) : 'high';
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: this.quality !== 'low' });
    this.#renderer.shadowMap.enabled = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    Object.assign(this.#sun.shadow, { normalBias: 0.04, radius: 2 });
    Object.assign(this.#sun.shadow.camera, {
      left: -shadowReach,
      right: shadowReach,
      top: shadowReach,
      bottom: -shadowReach,
      far: 4 * shadowReach,
    });
    this.debugLines = Object.assign(new DebugLines(game.hero), { visible: false });
    const skylight = new THREE.HemisphereLight(0xc4d2ff, 0xd9b49c, 1.6);
    game.scene.add(this.#sky, this.#sun, this.#sun.target, skylight, this.#ring, this.debugLines);
  }

  /** `seconds` is the real length of the last frame. */
  draw(seconds: number): void {
    const { game, camera } = this;
    this.#keepUp(seconds);
    this.#fit();
    game.pose(game.clock.blend, game.clock.dt);
    game.hero.place(this.#sun.target, game.clock.blend);
    const feet = this.#sun.target.position;
    game.orbit.update(feet, game.clock.elapsed, camera);
    game.animator.object.visible = game.orbit.targetOpacity > leastOpacity;

    this.#sky.position.copy(camera.position);
    this.#sun.position.copy(feet).addScaledVector(toSun, 2 * shadowReach);
    this.#sun.castShadow = qualities[this.quality].shadows;
    game.scene.fog = game.isOwnCourse ? this.#fog : null;
    const next = game.course.checkpoints[game.checkpoint + 1] as { position: THREE.Vector3 } | undefined;
    this.#ring.visible = next !== undefined;
    if (next) this.#ring.position.copy(next.position);
    if (this.debugLines.visible) this.debugLines.update();
    this.#renderer.render(game.scene, camera);
  }

  #fit(): void {
    const { canvas, camera } = this;
    const [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
    const scale = Math.min(devicePixelRatio, Math.sqrt(qualities[this.quality].pixels / (width * height)));
    const [columns, rows] = [Math.round(width * scale), Math.round(height * scale)];
    if (canvas.width !== columns || canvas.height !== rows) this.#renderer.setSize(columns, rows, false);
    camera.setViewOffset(width, height, 0, this.lift * height, width, height);
  }

  #keepUp(seconds: number): void {
    if (this.#isFixed || !(seconds < longestFrame)) return;
    // One hitch, as when a file loads, must not decide it.
    this.#seconds += Math.min(seconds, trial / fewestTrialFrames);
    ++this.#frames;
    if (this.#seconds < trial) return;
    if (this.#seconds / this.#frames > slowFrame) this.quality = this.quality === 'high' ? 'medium' : 'low';
    this.#frames = this.#seconds = 0;
  }
}

import { checkSettings, getRotation, getVector, putRotation, putVector, Writer } from './channel.js';
import type { OrbitSettings, Shake, VolumeCameraSettings } from './generated/settings.js';
import { identity, Rotation, Vector, type Placeable, type QuaternionLike, type Vector3Like } from './math.js';
import { checkSeconds, Configurable } from './resource.js';
import { channel, wasm } from './wasm.js';
import type { World } from './world.js';

interface Projecting extends Placeable {
  near: number;
  far: number;
  updateProjectionMatrix(): void;
}

/** A `THREE.PerspectiveCamera` or a `THREE.OrthographicCamera`. */
export type CameraLike =
  | (Projecting & { fov: number; aspect: number })
  | (Projecting & { left: number; right: number; top: number; bottom: number });

/** What a camera sees. It looks along its -Z. */
export class View {
  readonly position = new Vector();
  readonly quaternion = new Rotation();
  orthographic = false;
  /** The half size of the view one metre ahead. In an orthographic view it holds at any depth. */
  halfWidth = 0.5;
  halfHeight = 0.5;
  near = 0.05;
  far = 1000.5;

  /**
   * Gives a camera this pose and lens, as if it had no parent. A camera of the other projection takes only the pose and
   * the planes, so a game that has both picks one by `orthographic`.
   */
  applyTo(camera: CameraLike): void {
    camera.position.copy(this.position);
    camera.quaternion.copy(this.quaternion);
    let hasChanged = camera.near !== this.near || camera.far !== this.far;
    if (hasChanged) {
      camera.near = this.near;
      camera.far = this.far;
    }
    if ('fov' in camera) {
      const fov = (360 / Math.PI) * Math.atan(this.halfHeight);
      if (!this.orthographic && camera.fov !== fov) {
        camera.fov = fov;
        hasChanged = true;
      }
    } else if (this.orthographic && (camera.right !== this.halfWidth || camera.top !== this.halfHeight)) {
      camera.left = -(camera.right = this.halfWidth);
      camera.bottom = -(camera.top = this.halfHeight);
      hasChanged = true;
    }
    if (hasChanged) camera.updateProjectionMatrix();
  }
}

/** The count of numbers that a view takes in the channel. */
const viewSize = 12;

/** What both cameras share. Update one once a drawn frame, with the target as it is drawn. */
export abstract class FollowCamera<Settings> extends Configurable<Settings> {
  readonly view = new View();
  /** Radians to turn by in the next update, which clears it: +x is to the right, and +y upward. */
  readonly look = new Vector();
  /** The direction opposite to gravity. It may change from frame to frame. */
  readonly up = new Vector(0, 1, 0);
  /** The viewport's width over its height. An update that is given a camera takes it from there. */
  aspect = 16 / 9;

  /** Follows `target` for `dt` seconds, and drives `camera` if there is one. It makes no garbage. */
  update(target: Vector3Like, dt: number, camera?: CameraLike): View {
    const { address, view } = this;
    checkSeconds(this.label, dt);
    if (camera)
      this.aspect = 'fov' in camera ? camera.aspect : (camera.right - camera.left) / (camera.top - camera.bottom);
    channel[0] = dt;
    putVector(1, target);
    putVector(4, this.up);
    putVector(7, this.look);
    channel[9] = this.aspect;
    this.look.set(0, 0, 0);
    this.advance(address);
    getVector(0, view.position);
    getRotation(3, view.quaternion);
    view.orthographic = channel[7] !== 0;
    view.halfWidth = channel[8];
    view.halfHeight = channel[9];
    view.near = channel[10];
    view.far = channel[11];
    if (camera) view.applyTo(camera);
    return view;
  }

  /** @internal Calls the library, and reads what follows the view. */
  protected abstract advance(address: number): void;
}

/** A third-person camera that the player swings round its target, and that never enters a wall. */
export class OrbitCamera extends FollowCamera<OrbitSettings> {
  /** The horizontal direction in which the camera looks. */
  readonly heading: QuaternionLike = new Rotation();
  /** The distance from the pivot, in metres. */
  boom = 0;
  /** The view jumped in the last update. */
  cut = false;
  /** The opacity to draw the character with, from 0 to 1. It drops when the camera is pushed close. */
  targetOpacity = 1;
  /** Where the player aims, from -1 to 1 with +y up. It is the centre unless `minHeight` holds the camera back. */
  readonly crosshair = new Vector();

  constructor(world: World, settings: OrbitSettings = {}) {
    super('OrbitCamera', 'orbit', () => wasm.orbit_new(world.address), world);
    this.configureOrDispose(settings);
  }

  /** Resets the camera behind a target that faces this way. `pitch` is in radians, and negative looks down. */
  reset(facing: QuaternionLike = identity, pitch = -0.3): void {
    putRotation(0, facing);
    channel[4] = pitch;
    wasm.orbit_reset(this.address);
    getRotation(0, this.heading as Rotation);
  }

  /** @internal */
  protected advance(address: number): void {
    wasm.orbit_update(address);
    getRotation(viewSize, this.heading as Rotation);
    this.boom = channel[viewSize + 4];
    this.cut = channel[viewSize + 5] !== 0;
    this.targetOpacity = channel[viewSize + 6];
    this.crosshair.x = channel[viewSize + 7];
    this.crosshair.y = channel[viewSize + 8];
  }
}

/** A camera that the world's volumes direct, for 2D, 2.5D and 3D games. */
export class VolumeCamera extends FollowCamera<VolumeCameraSettings> {
  /** The id of the active volume, or 0. */
  volume = 0;
  /** The view jumped in the last update. */
  cut = false;

  constructor(world: World, settings: VolumeCameraSettings = {}) {
    super('VolumeCamera', 'volume_camera', () => wasm.volume_camera_new(world.address), world);
    this.configureOrDispose(settings);
  }

  /** Makes the next update a cut, with no blend. */
  reset(): void {
    wasm.volume_camera_reset(this.address);
  }

  shake(impulse: Shake): void {
    const { address } = this;
    new Writer().document('shake', impulse);
    checkSettings(wasm.volume_camera_shake(address));
  }

  /** @internal */
  protected advance(address: number): void {
    wasm.volume_camera_update(address);
    this.volume = channel[viewSize];
    this.cut = channel[viewSize + 1] !== 0;
  }
}

/** Where the nodes are on their way to their targets, and the camera that keeps them in view. */

import { stillness } from "./dom.js";

const GLIDE_SECONDS = 0.16;
const CAMERA_SECONDS = 0.6;
const MARGIN = 26; // pixels
const HEADROOM = 16; // more at the top, for the labels

export class Glide {
  /** x, y, the next x, and so on. */
  positions = new Float32Array(0);
  /** A point is drawn at its position times `zoom`, plus `x` and `y`. */
  camera = { zoom: 0, x: 0, y: 0 };
  /** False once the user has panned or zoomed. */
  following = true;
  #aim = { zoom: 0, x: 0, y: 0, width: 0, height: 0 };

  /** Says whether any node moved. @param {Float32Array} targets @param {number} seconds */
  advance(targets, seconds) {
    const fresh = targets.length !== this.positions.length;
    if (fresh) {
      this.positions = targets.slice();
      this.following = true;
      this.camera.zoom = 0;
    }
    const { positions } = this;
    const share = stillness.matches ? 1 : 1 - Math.exp(-seconds / GLIDE_SECONDS);
    const near = 0.4 / this.camera.zoom;
    let moved = fresh;
    for (let at = 0; at < targets.length; at += 2) {
      const [dx, dy] = [targets[at] - positions[at], targets[at + 1] - positions[at + 1]];
      if (Math.abs(dx) + Math.abs(dy) < near) continue;
      positions[at] += share * dx;
      positions[at + 1] += share * dy;
      moved = true;
    }
    return moved;
  }

  /** Says whether the camera moved. @param {Float32Array} targets @param {number} width @param {number} height @param {number} seconds */
  follow(targets, width, height, seconds) {
    if (!this.following) return false;
    let [left, right, top, bottom] = [-250, 250, -200, 200];
    for (let at = 0; at < targets.length; at += 2) {
      left = Math.min(left, targets[at]);
      right = Math.max(right, targets[at]);
      top = Math.min(top, targets[at + 1]);
      bottom = Math.max(bottom, targets[at + 1]);
    }
    const { camera } = this;
    const [across, down] = [width - 2 * MARGIN, height - 2 * MARGIN - HEADROOM];
    const fit = Math.max(Math.min(across / (right - left), down / (bottom - top)), 1e-3);
    const aim = this.#aim;
    const inside =
      Math.min(left * aim.zoom + aim.x, top * aim.zoom + aim.y - HEADROOM) > MARGIN / 3 &&
      right * aim.zoom + aim.x < width - MARGIN / 3 &&
      bottom * aim.zoom + aim.y < height - MARGIN / 3;
    // A camera that followed every twitch would never be still.
    if (!inside || aim.zoom < 0.86 * fit || !camera.zoom || aim.width !== width || aim.height !== height) {
      const zoom = 0.97 * fit;
      const [x, y] = [(width - zoom * (left + right)) / 2, (height + HEADROOM - zoom * (top + bottom)) / 2];
      this.#aim = { zoom, x, y, width, height };
    }
    const { zoom, x, y } = this.#aim;
    const distance = Math.abs(x - camera.x) + Math.abs(y - camera.y) + width * Math.abs(camera.zoom / zoom - 1);
    if (distance < 1) return false;
    const share = !camera.zoom || stillness.matches ? 1 : 1 - Math.exp(-seconds / (inside ? CAMERA_SECONDS : 0.1));
    camera.zoom += share * (zoom - camera.zoom);
    camera.x += share * (x - camera.x);
    camera.y += share * (y - camera.y);
    return true;
  }
}

/** A canvas over a pane, and the plain drawing of links and nodes on one. */

import { element } from "./dom.js";

/** @import { Glide } from "./glide.js" */
/** @import { Look } from "./look.js" */

const MANY_LINKS = 500; // more are at most a pixel wide, which takes the browser's fast path
const LINKS_A_PATH = 200; // one long translucent path is far slower than several short ones

export class CanvasLayer {
  #blank = true;

  /** @param {HTMLElement} host @param {string} name */
  constructor(host, name) {
    this.canvas = host.appendChild(element("canvas", { class: name, "aria-hidden": "true" }));
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  }

  clear() {
    if (!this.#blank) this.context.reset();
    this.#blank = true;
  }

  /** A cleared context that measures in the page's pixels. @param {{width: number, height: number}} size */
  begin({ width, height }, ratio = devicePixelRatio) {
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (this.canvas.width !== across || this.canvas.height !== down) {
      Object.assign(this.canvas, { width: across, height: down });
    }
    this.clear();
    this.#blank = false;
    this.context.scale(ratio, ratio);
    return this.context;
  }
}

/** @param {CanvasRenderingContext2D} context @param {Glide} glide @param {Look} look */
export function drawLinks(context, { positions, camera: { zoom, x, y } }, look) {
  const { nodes, links } = look.pane;
  const widest = links.size > MANY_LINKS ? 1 / context.getTransform().a : Infinity;
  context.lineWidth = Math.min(look.linkWidth * zoom, widest);
  context.strokeStyle = look.linkColour;
  context.globalAlpha = look.linkOpacity;
  context.beginPath();
  let count = 0;
  for (const link of links) {
    const source = 2 * Math.floor(link / nodes);
    const target = 2 * (link % nodes);
    context.moveTo(positions[source] * zoom + x, positions[source + 1] * zoom + y);
    context.lineTo(positions[target] * zoom + x, positions[target + 1] * zoom + y);
    if (++count % LINKS_A_PATH === 0) {
      context.stroke();
      context.beginPath();
    }
  }
  context.stroke();
  context.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} context @param {Glide} glide @param {Look} look */
export function drawNodes(context, { positions, camera }, look) {
  for (let node = 0; node < look.pane.nodes; node++) {
    const x = positions[2 * node] * camera.zoom + camera.x;
    const y = positions[2 * node + 1] * camera.zoom + camera.y;
    const radius = look.size(node) * camera.zoom;
    const corners = look.shape(node)[1];
    context.fillStyle = look.colour(node);
    context.beginPath();
    if (!corners) context.arc(x, y, radius, 0, 2 * Math.PI);
    for (let corner = 0; corner < corners; corner++) {
      const angle = (2 * Math.PI * corner) / corners;
      context.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
    }
    context.fill();
  }
}

/**
 * One pane's network. Cytoscape draws it and handles pan, zoom and drag. It cannot keep up with a large
 * network or a fast run, so a plain canvas stands in until that is at rest, and in a page with no Cytoscape.
 */

import { Annotations } from "./annotations.js";
import { CanvasLayer, drawLinks, drawNodes } from "./canvas_layer.js";
import { CytoscapeSurface } from "./cytoscape_surface.js";
import { element, iconButton, setText, stillness } from "./dom.js";
import { Glide } from "./glide.js";
import { Look, SHAPES } from "./look.js";

/** @import { Core } from "cytoscape" */
/** @import { Player } from "./player.js" */

const CYTOSCAPE_MOVES = { nodes: 200, links: 500 };
const CYTOSCAPE_HOLDS_LINKS = 4000; // more stay on the canvas, under Cytoscape's nodes
const SWING_SECONDS = 0.5;
const NO_LINKS = new Set();

export class NetworkView {
  glide = new Glide();
  /** @type {Look | null} */
  #look = null;
  #size = { width: 0, height: 0 };
  #stale = true;
  #wasMoving = false;
  #handedOver = false;
  #swing = 1;
  /** @type {unknown} */
  #change = null;
  /** @type {{x: number, y: number} | null} */
  #pointer = null;

  /** @param {Player} player @param {number} index @param {HTMLElement} host @param {Core} [cy] */
  constructor(player, index, host, cy) {
    this.player = player;
    this.index = index;
    this.host = host;
    this.under = new CanvasLayer(host, "under");
    this.over = new CanvasLayer(host, "over");
    this.legend = element("ul", { class: "legend" });
    this.tooltip = element("div", { class: "node-tip", hidden: "" });
    const zoom = element(
      "div",
      { class: "zoom" },
      iconButton("plus", "Zoom in", () => this.#zoomBy(1.4)),
      iconButton("minus", "Zoom out", () => this.#zoomBy(1 / 1.4)),
      iconButton("fit", "Show the whole network", () => ((this.glide.following = true), this.#touch())),
    );
    host.append(this.legend, zoom, this.tooltip);
    this.surface =
      cy &&
      new CytoscapeSurface(cy, {
        dragged: (node, x, y) => {
          for (const places of [this.glide.positions, this.#look?.pane.targets]) places?.set([x, y], 2 * node);
          this.glide.following = false;
          this.#touch();
        },
        steered: (camera) => this.#steer(camera),
      });
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      cy?.resize();
      this.#touch();
    }).observe(host);
    new MutationObserver(() => this.reset()).observe(document.documentElement, { attributes: true });
    host.addEventListener("wheel", () => this.surface?.aim(this.glide.camera), { capture: true, passive: true });
    for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerleave"])) {
      host.addEventListener(type, (event) => this.#point(event), true);
    }
  }

  #touch() {
    this.#stale = true;
    this.player.redraw();
  }

  /** @param {Glide["camera"]} camera */
  #steer(camera) {
    Object.assign(this.glide, { camera, following: false });
    this.#touch();
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const { zoom, x, y } = this.glide.camera;
    const [across, down] = [this.#size.width / 2, this.#size.height / 2];
    this.#steer({ zoom: zoom * factor, x: across + (x - across) * factor, y: down + (y - down) * factor });
  }

  reset() {
    const pane = this.player.panes.at(this.index);
    const network = pane?.heading.network;
    this.host.dataset.network = String(Boolean(network));
    this.#look = pane ? new Look(pane, this.host) : null;
    if (this.#look) this.surface?.reset(this.#look);
    if (!network) this.#look = null;
    const entries = network?.legend?.map(([label, colour]) => {
      const shape = SHAPES[Math.max(colour, 0) % SHAPES.length][0];
      return element("li", {}, element("i", { class: shape, style: `background: ${network.palette.at(colour)}` }), label);
    });
    this.legend.replaceChildren(...(entries ?? []));
    this.#touch();
  }

  update() {
    this.#stale = true;
  }

  /** @param {number} seconds */
  draw(seconds) {
    const { glide, player, surface } = this;
    const look = this.#look;
    if (!look || !this.#size.width) return false;
    const { pane } = look;
    const glided = glide.advance(pane.targets, seconds);
    const moving = glide.follow(pane.targets, this.#size.width, this.#size.height, seconds) || glided;
    if (pane.change !== this.#change) this.#swing = stillness.matches || !player.stepped || !player.slow ? 1 : 0;
    this.#change = pane.change;
    const swinging = this.#swing < 1;
    this.#swing = Math.min(1, this.#swing + seconds / SWING_SECONDS);
    if (!moving && !swinging && !this.#stale && !this.#wasMoving) return false;

    const small = pane.nodes <= CYTOSCAPE_MOVES.nodes && pane.links.size <= CYTOSCAPE_MOVES.links;
    const atRest = !player.playing && !moving && !this.#stale;
    const forCytoscape = (small && player.slow && player.stepped) || atRest;
    const links = pane.links.size <= CYTOSCAPE_HOLDS_LINKS ? pane.links : NO_LINKS;
    if (forCytoscape) surface?.show(look, glide, links);
    // Cytoscape paints a frame later. Until then it holds an old picture, so the canvas stays.
    const inCytoscape = surface && forCytoscape && this.#handedOver;
    const handingOver = forCytoscape && !this.#handedOver;
    this.#handedOver = forCytoscape;
    const drawnBy = inCytoscape ? "cytoscape" : "canvas";
    if (this.host.dataset.drawnBy !== drawnBy) this.host.dataset.drawnBy = drawnBy;
    if (inCytoscape && links === pane.links) this.under.clear();
    else {
      const context = this.under.begin(this.#size, moving && !small ? 1 : devicePixelRatio);
      drawLinks(context, glide, look);
      if (!inCytoscape) drawNodes(context, glide, look);
    }
    this.#annotate(look);
    this.#wasMoving = moving || this.#stale || handingOver;
    this.#stale = false;
    return this.#wasMoving || swinging;
  }

  /** @param {Look} look */
  #annotate(look) {
    const { player } = this;
    const beat = player.beat(this.index);
    const annotations = new Annotations(this.over.begin(this.#size), this.glide, look, this.#size.width);
    if (!look.shaped) annotations.groups();
    annotations.path(beat);
    if (player.stepped && player.slow && beat === look.pane.beat) annotations.change(this.#swing * (2 - this.#swing));
    annotations.marks(beat);
    this.#describe();
  }

  /** @param {PointerEvent} event */
  #point(event) {
    if (event.type === "pointerleave" && (event.pointerType === "touch" || event.target !== this.host)) return;
    // Cytoscape is about to pan, zoom or grab, and must know where things are.
    if (event.type === "pointerdown" && this.#look) this.surface?.place(this.#look, this.glide);
    const box = this.host.getBoundingClientRect();
    this.#pointer = event.type === "pointerleave" ? null : { x: event.clientX - box.left, y: event.clientY - box.top };
    this.#describe();
  }

  /** Name the node under the pointer. */
  #describe() {
    const [look, pointer] = [this.#look, this.#pointer];
    const { positions, camera } = this.glide;
    let [found, least] = [-1, 8];
    for (let node = 0; look && pointer && node < look.pane.nodes; node++) {
      const x = positions[2 * node] * camera.zoom + camera.x - pointer.x;
      const y = positions[2 * node + 1] * camera.zoom + camera.y - pointer.y;
      const gap = Math.hypot(x, y) - look.size(node) * camera.zoom;
      if (gap < least) [found, least] = [node, gap];
    }
    if (this.tooltip.hidden !== found < 0) this.tooltip.hidden = found < 0;
    const network = look?.pane.heading.network;
    if (found < 0 || !network || !pointer) return;
    const { degrees, groups, colours } = look.pane;
    const kind = network.legend?.find(([, colour]) => colour === colours[found]);
    const facts = [network.names[found], `degree ${degrees[found]}`, `${network.groupWord} #${groups[found]}`];
    setText(this.tooltip, [...facts, ...(kind?.slice(0, 1) ?? [])].join(" · "));
    this.tooltip.style.translate = `calc(${pointer.x}px - ${(100 * pointer.x) / this.#size.width}%) ${pointer.y + 16}px`;
  }
}

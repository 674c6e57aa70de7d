/** How nodes and links look, for Cytoscape and the canvas alike. Sizes are in the units of positions. */

/** @import { PaneState } from "./pane_state.js" */

/** Where colours stand for an attribute, shapes repeat them. The numbers are corners; 0 is a circle. */
export const SHAPES = /** @type {const} */ ([
  ["ellipse", 0],
  ["diamond", 4],
  ["triangle", 3],
  ["pentagon", 5],
]);

export class Look {
  /** @param {PaneState} pane @param {Element} host */
  constructor(pane, host) {
    const style = getComputedStyle(host);
    const colour = (/** @type {string} */ name) => style.getPropertyValue(name).trim();
    this.pane = pane;
    this.palette = pane.heading.network?.palette ?? [];
    this.shaped = Boolean(pane.heading.network?.legend);
    this.ink = colour("--ink");
    this.paper = colour("--surface");
    this.roles = { candidate: colour("--muted"), lead: colour("--ink"), second: colour("--alert") };
    this.font = `600 ${style.fontSize} ${style.fontFamily}`;
    this.radius = Math.min(27, 1.5 * Math.sqrt(pane.nodes) + 5);
    this.meanDegree = Math.max((2 * pane.links.size) / pane.nodes, 1);
    this.linkWidth = 0.36 * Math.sqrt(pane.nodes) + 0.6;
    this.linkColour = colour("--link");
    this.linkOpacity = Math.round(Math.min(5, Math.max(1, 75 / Math.sqrt(pane.links.size + 1)))) / 10;
  }

  /** @param {number} node */
  colour(node) {
    return /** @type {string} */ (this.palette.at(this.pane.colours[node]));
  }

  /** @param {number} node */
  shape(node) {
    return SHAPES[this.shaped ? Math.max(this.pane.colours[node], 0) % SHAPES.length : 0];
  }

  /** Hubs are larger, in steps, so that a node seldom changes size. @param {number} node */
  size(node) {
    const excess = this.pane.degrees[node] / this.meanDegree;
    return this.radius * (excess > 8 ? 2 : excess > 3 ? 1.45 : 1) * (this.shape(node)[1] ? 1.2 : 1);
  }
}

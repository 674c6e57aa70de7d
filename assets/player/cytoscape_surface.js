/** The network in Cytoscape, which also pans, zooms and drags. */

/** @import { Core, EdgeSingular, NodeSingular } from "cytoscape" */
/** @import { Glide } from "./glide.js" */
/** @import { Look } from "./look.js" */

export class CytoscapeSurface {
  /** @type {NodeSingular[]} */
  #nodes = [];
  /** @type {string[]} */
  #styles = [];
  /** @type {Map<number, EdgeSingular>} */
  #edges = new Map();
  #edgesMade = 0;
  #sheet = "";
  #steering = false;

  /**
   * @param {Core} cy
   * @param {{dragged: (node: number, x: number, y: number) => void, steered: (camera: Glide["camera"]) => void}} user
   */
  constructor(cy, user) {
    this.cy = cy;
    // dash-cytoscape's listeners copy every element back to React after each change.
    cy.removeAllListeners();
    // Cached pictures of layers and elements only cost time when nearly everything moves.
    const renderer = /** @type {any} */ (cy).renderer();
    renderer.drawLayeredElements = renderer.drawCachedElements = renderer.drawElements;
    cy.on("drag", "node", ({ target }) => user.dragged(Number(target.id()), target.position("x"), target.position("y")));
    cy.on("viewport", () => this.#steering || user.steered({ zoom: cy.zoom(), ...cy.pan() }));
  }

  /** @param {Look} look */
  reset(look) {
    const { cy } = this;
    const names = look.pane.heading.network?.names ?? [];
    if (names.length !== this.#nodes.length || names.some((name, node) => this.#nodes[node].data("name") !== name)) {
      cy.elements().remove();
      this.#edges.clear();
      const made = names.map((name, node) => ({
        data: { id: String(node), name, colour: look.colour(node), size: 1, shape: "ellipse" },
        position: { x: look.pane.targets[2 * node], y: look.pane.targets[2 * node + 1] },
      }));
      this.#nodes = cy.add(made).nodes().toArray();
      this.#styles = [];
    }
    const sheet = [
      {
        selector: "node",
        style: {
          "background-color": "data(colour)",
          width: "data(size)",
          height: "data(size)",
          shape: "data(shape)",
          "overlay-opacity": 0,
        },
      },
      {
        selector: "edge",
        style: {
          "curve-style": "haystack",
          "haystack-radius": 0,
          width: look.linkWidth,
          "line-color": look.linkColour,
          "line-opacity": look.linkOpacity,
          events: "no",
        },
      },
    ];
    if (JSON.stringify(sheet) !== this.#sheet) cy.style(/** @type {any} */ (sheet));
    this.#sheet = JSON.stringify(sheet);
  }

  /** @param {Glide["camera"]} camera */
  aim({ zoom, x, y }) {
    const { cy } = this;
    if (!zoom || (zoom === cy.zoom() && x === cy.pan().x && y === cy.pan().y)) return;
    this.#steering = true;
    cy.viewport({ zoom, pan: { x, y } });
    this.#steering = false;
  }

  /** @param {Look} look @param {Glide} glide @param {Set<number>} links */
  show(look, glide, links) {
    this.cy.batch(() => {
      this.place(look, glide);
      this.#relink(look, links);
    });
  }

  /** All but the links, which cost the most. @param {Look} look @param {Glide} glide */
  place(look, { camera, positions }) {
    this.aim(camera);
    this.cy.batch(() => this.#restyle(look));
    this.#nodes.forEach((element, node) => {
      const [x, y, old] = [positions[2 * node], positions[2 * node + 1], element.position()];
      if (x !== old.x || y !== old.y) element.position({ x, y });
    });
  }

  /** @param {Look} look */
  #restyle(look) {
    this.#nodes.forEach((element, node) => {
      const data = { colour: look.colour(node), size: 2 * look.size(node), shape: look.shape(node)[0] };
      const style = data.colour + data.size + data.shape;
      if (style !== this.#styles[node]) element.data(data);
      this.#styles[node] = style;
    });
  }

  /** Moving an edge is much cheaper than removing one and adding another. @param {Look} look @param {Set<number>} links */
  #relink({ pane }, links) {
    const spare = [];
    for (const [link, edge] of this.#edges) {
      if (!links.has(link)) spare.push(edge), this.#edges.delete(link);
    }
    const wanted = [...links].filter((link) => !this.#edges.has(link));
    const ends = (/** @type {number} */ link) => {
      const [source, target] = pane.ends(link).map(String);
      return { source, target };
    };
    while (wanted.length && wanted.length < 100 && spare.length) {
      const link = /** @type {number} */ (wanted.pop());
      this.#edges.set(link, /** @type {EdgeSingular} */ (spare.pop()).move(ends(link))[0]);
    }
    if (spare.length) this.cy.collection(/** @type {any} */ (spare)).remove();
    if (!wanted.length) return;
    const made = this.cy.add(wanted.map((link) => ({ data: { id: `link-${this.#edgesMade++}`, ...ends(link) } })));
    wanted.forEach((link, index) => this.#edges.set(link, /** @type {EdgeSingular} */ (made[index])));
  }
}

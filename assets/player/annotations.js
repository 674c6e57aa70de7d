/** What is drawn over the network: the marks of a beat, the links that change, and the groups' numbers. */

/** @import { Glide } from "./glide.js" */
/** @import { Look } from "./look.js" */
/** @import { Beat } from "./types" */

const LABELLED_SHARE = 0.035; // of the nodes, from which a group shows its number

export class Annotations {
  /** @param {CanvasRenderingContext2D} context @param {Glide} glide @param {Look} look @param {number} width */
  constructor(context, glide, look, width) {
    this.context = context;
    this.glide = glide;
    this.look = look;
    this.width = width;
    this.fontSize = parseFloat(look.font.split(" ")[1]);
    /** The boxes of the labels so far. @type {{x: number, y: number, half: number}[]} */
    this.taken = [];
    Object.assign(context, { font: look.font, textAlign: "center", lineJoin: "round", lineCap: "round" });
  }

  /** @param {number} node @returns {[number, number]} */
  #at(node) {
    const { positions, camera } = this.glide;
    return [positions[2 * node] * camera.zoom + camera.x, positions[2 * node + 1] * camera.zoom + camera.y];
  }

  /** @param {[number, number][]} points @param {string} colour @param {number} width @param {number[]} dashes */
  #line(points, colour, width, dashes = []) {
    const { context } = this;
    Object.assign(context, { strokeStyle: colour, lineWidth: width });
    context.setLineDash(dashes);
    context.beginPath();
    for (const point of points) context.lineTo(...point);
    context.stroke();
    context.setLineDash([]);
  }

  /** @param {string} text @param {number} x @param {number} y @param {string} colour */
  #text(text, x, y, colour) {
    const { context } = this;
    Object.assign(context, { strokeStyle: this.look.paper, lineWidth: 4, fillStyle: colour });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }

  /** Groups that lie apart are numbered, so that colour is not the only cue. */
  groups() {
    const { groups, nodes, contrast } = this.look.pane;
    if (contrast < 0.2) return;
    /** @type {Map<number, {count: number, x: number, y: number, squares: number}>} */
    const sums = new Map();
    for (let node = 0; node < nodes; node++) {
      const [x, y] = this.#at(node);
      const sum = sums.get(groups[node]) ?? { count: 0, x: 0, y: 0, squares: 0 };
      sums.set(groups[node], sum);
      sum.count++;
      sum.x += x;
      sum.y += y;
      sum.squares += x * x + y * y;
    }
    for (const [group, { count, x, y, squares }] of sums) {
      if (count < Math.max(4, LABELLED_SHARE * nodes) || count > 0.6 * nodes) continue;
      const spread = Math.sqrt(squares / count - (x * x + y * y) / count ** 2);
      const looseness = spread / (100 * this.glide.camera.zoom * Math.sqrt(count));
      this.context.globalAlpha = Math.max(0, Math.min(0.8, 6 * (0.66 - looseness)));
      const above = y / count - 1.45 * spread - 10;
      const inSight = y > 0 ? Math.max(above, this.fontSize) : above;
      this.#text(`#${group}`, x / count, inSight, this.look.roles.candidate);
    }
    this.context.globalAlpha = 1;
  }

  /** @param {Beat} beat */
  path({ path }) {
    this.#line(path.map((node) => this.#at(node)), this.look.ink, 2.2);
  }

  /** The links that a step took away, and those it made, swinging over. @param {number} progress  From 0 to 1. */
  change(progress) {
    const { pane, roles, paper } = this.look;
    const [added, removed] = [pane.change.added, pane.change.removed].map((links) => links.map((link) => pane.ends(link)));
    for (const ends of removed) {
      const points = ends.map((node) => this.#at(node));
      if (!added.length) this.#line(points, paper, 4);
      this.#line(points, roles.second, added.length ? 1 : 2.5, [2, 6]);
    }
    added.forEach((ends, index) => {
      const old = removed[index] ?? ends;
      const [pivot, far] = old.includes(ends[0]) ? ends : [ends[1], ends[0]];
      const [from, to] = [this.#at(old[0] === pivot ? old[1] : old[0]), this.#at(far)];
      const end = from.map((value, axis) => value + progress * (to[axis] - value));
      this.#line([this.#at(pivot), [end[0], end[1]]], roles.second, 2);
    });
  }

  /** @param {Beat} beat */
  marks({ marks }) {
    const { context, look } = this;
    const lineHeight = 1.3 * this.fontSize;
    for (const { node, role, label } of marks.toReversed()) {
      const [x, y] = this.#at(node);
      const radius = look.size(node) * this.glide.camera.zoom + 4;
      Object.assign(context, { strokeStyle: look.roles[role], lineWidth: role === "candidate" ? 1.5 : 2.5 });
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.stroke();
      const text = `${look.pane.heading.network?.names[node].slice(0, 30)}: ${label}`;
      const half = context.measureText(text).width / 2;
      const box = { x: Math.max(half + 2, Math.min(x, this.width - half - 2)), y: y - radius - 5, half };
      const clashes = () =>
        this.taken.some((other) => Math.abs(other.x - box.x) < other.half + half && Math.abs(other.y - box.y) < lineHeight);
      if (box.y < lineHeight || clashes()) box.y = y + radius + lineHeight;
      while (clashes()) box.y += lineHeight;
      this.taken.push(box);
      this.#text(text, box.x, box.y, look.roles[role]);
    }
  }
}

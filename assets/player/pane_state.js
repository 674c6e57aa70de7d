/** One run as the frames so far describe it. */

/** @import { Beat, Chart, PaneHeading, PaneUpdate, Row } from "./types" */

export class PaneState {
  /** @param {PaneHeading} heading */
  constructor(heading) {
    this.heading = heading;
    this.nodes = heading.network?.names.length ?? 0;
    /** @type {Set<number>} */
    this.links = new Set();
    this.degrees = new Int32Array(this.nodes);
    this.colours = new Int32Array(this.nodes);
    this.groups = new Int32Array(this.nodes);
    /** Where each node is heading: x, y, the next x, and so on. */
    this.targets = new Float32Array(2 * this.nodes);
    this.contrast = 0;
    /** @type {Row[]} */
    this.rows = [];
    /** @type {Row} */
    this.latest = { step: 0 };
    /** @type {Beat} */
    this.beat = { text: "", marks: [], path: [] };
    /** @type {Beat | undefined} */
    this.summary = undefined;
    /** @type {Chart[]} */
    this.snapshots = [];
    /** The links that the latest frame changed. @type {{added: number[], removed: number[]}} */
    this.change = { added: [], removed: [] };
  }

  /** @param {number} link @returns {[number, number]} */
  ends(link) {
    return [Math.floor(link / this.nodes), link % this.nodes];
  }

  /** @param {PaneUpdate} update */
  apply({ added = [], removed = [], colours = [], groups = [], moved = [], ...update }) {
    for (const link of removed) {
      this.links.delete(link);
      for (const node of this.ends(link)) this.degrees[node]--;
    }
    for (const link of added) {
      this.links.add(link);
      for (const node of this.ends(link)) this.degrees[node]++;
    }
    this.change = { added, removed };
    for (let at = 0; at < colours.length; at += 2) this.colours[colours[at]] = colours[at + 1];
    for (let at = 0; at < groups.length; at += 2) this.groups[groups[at]] = groups[at + 1];
    for (let at = 0; at < moved.length; at += 3) {
      this.targets[2 * moved[at]] = moved[at + 1];
      this.targets[2 * moved[at] + 1] = moved[at + 2];
    }
    if (update.rows) {
      this.rows.length = update.keptRows ?? 0;
      this.rows.push(...update.rows);
      this.latest = update.latest ?? this.rows[this.rows.length - 1];
    }
    this.contrast = update.contrast ?? this.contrast;
    this.beat = update.beats?.at(-1) ?? this.beat;
    this.summary = update.summary;
    this.snapshots = update.snapshots ?? this.snapshots;
  }

  /** Count the change from an earlier state, in place of a key frame's "everything". @param {PaneState} before */
  compareWith(before) {
    this.change = {
      added: [...this.links].filter((link) => !before.links.has(link)),
      removed: [...before.links].filter((link) => !this.links.has(link)),
    };
  }
}

/**
 * The newest part of a timeline, on a canvas over Plotly's plot. Plotly takes longer to redraw than
 * a frame lasts, so it does that seldom, and the traces grow here in between.
 */

import { CanvasLayer } from "./canvas_layer.js";

/** @import { Row } from "./types" */

const DASHES = /** @type {Record<string, number[]>} */ ({ dot: [3, 3], "4px,2px": [4, 2] });

export class TraceTail {
  /** @param {HTMLElement} host @param {any} plot  The element that Plotly draws in. */
  constructor(host, plot) {
    this.layer = new CanvasLayer(host, "tail");
    this.plot = plot;
  }

  /**
   * Says whether all of it lies within the axes.
   * @param {{trace: any, rows: Row[]}[]} tails  Each trace's rows, from the last one that Plotly has.
   * @param {{width: number, height: number}} size
   */
  draw(tails, size) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const context = this.layer.begin(size);
    let fits = true;
    const x = (/** @type {Row} */ { step }) => xaxis._offset + xaxis.l2p(step);
    const y = (/** @type {number} */ value) => {
      fits &&= value >= yaxis.range[0] && value <= yaxis.range[1];
      return yaxis._offset + yaxis.l2p(value);
    };
    for (const { trace, rows } of tails) {
      fits &&= rows.every(({ step }) => step <= xaxis.range[1]);
      if (trace.type === "scatter") drawLine(context, trace, rows, x, y);
      else {
        for (let row = 1; row < rows.length; row++) {
          const cells = rows[row][trace.meta];
          const width = x(rows[row]) - x(rows[row - 1]);
          if (cells) drawColumn(context, trace, cells, x(rows[row]) - width / 2, width, y);
        }
      }
    }
    return fits;
  }
}

/**
 * @param {CanvasRenderingContext2D} context @param {any} trace @param {Row[]} rows
 * @param {(row: Row) => number} x @param {(value: number) => number} y
 */
function drawLine(context, { line, meta }, rows, x, y) {
  Object.assign(context, { strokeStyle: line.color, lineWidth: line.width, lineJoin: "round" });
  context.setLineDash(DASHES[line.dash] ?? []);
  context.beginPath();
  rows.forEach((row, index) => {
    const before = rows[index - 1]?.[meta] ?? null;
    if (row[meta] === null) return;
    if (before === null) return context.moveTo(x(row), y(row[meta]));
    if (line.shape === "hv") context.lineTo(x(row), y(before));
    context.lineTo(x(row), y(row[meta]));
  });
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context @param {any} trace @param {number[]} cells
 * @param {number} left @param {number} width @param {(value: number) => number} y
 */
function drawColumn(context, { type, colorscale, zmin, dy }, cells, left, width, y) {
  const [from, across] = [Math.floor(left), Math.ceil(left + width) - Math.floor(left)];
  if (type === "histogram2d") {
    context.fillStyle = colorscale[1][1];
    for (const value of cells) context.fillRect(from, y(value) - 1, across, 2);
    return;
  }
  for (let first = 0, end = 1; first < cells.length; first = end++) {
    while (cells[end] === cells[first]) end++;
    context.fillStyle = colorscale[2 * Math.floor(cells[first] - zmin)][1];
    const top = Math.round(y(Math.min(end * dy, 1)));
    context.fillRect(from, top, across, Math.round(y(first * dy)) - top);
  }
}

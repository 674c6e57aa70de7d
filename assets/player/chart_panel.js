/** One chart on screen: its heading, its present values, and its plot. */

import { element, setText } from "./dom.js";
import { TraceTail } from "./trace_tail.js";

/** @import { PaneState } from "./pane_state.js" */
/** @import { Chart, Figure } from "./types" */

/**
 * @typedef {object} Content
 * @property {() => unknown[]} inputs  The plot is out of date when one of these is another.
 * @property {(panel: ChartPanel) => Figure} figure
 * @property {() => {trace: any, pane: PaneState}[]} traces  Of a timeline; none for a snapshot.
 */

let panels = 0;

/** The latest value of a trace. @param {ReturnType<Content["traces"]>[number]} shown */
function valueText({ pane, trace }) {
  const value = pane.latest[trace.meta];
  if (value === null) return "–";
  const isCount = pane.rows.every((row) => Number.isInteger(row[trace.meta] ?? 0));
  return value.toFixed(isCount || value >= 10 ? 0 : 2).replace("-", "−");
}

export class ChartPanel {
  width = 0;
  height = 0;
  fontSize = 11;
  /** When Plotly last drew it, in milliseconds. */
  drawnAt = -Infinity;
  /** Whether what it shows is wrong, and not merely a little behind. */
  urgent = true;
  /** @type {unknown[]} */
  #drawnFrom = [];
  /** The step that each trace had reached then. @type {number[]} */
  #drawnSteps = [];

  /** @param {Chart} chart @param {Content} content @param {() => void} resized */
  constructor(chart, content, resized) {
    this.content = content;
    const tip = element("span", { class: "tip", role: "tooltip", id: `chart-tip-${panels++}` }, chart.explanation);
    const title = element("span", { class: "explained", tabindex: 0, "aria-describedby": tip.id }, chart.title);
    if (chart.symbol) title.append(" ", element("i", {}, chart.symbol));
    const heading = element("figcaption", {}, title, tip);

    // A line's latest value also serves as its legend.
    const lines = content.traces().filter(({ trace }) => trace.type === "scatter");
    this.values = lines.map(({ trace: { name, line }, pane }, place) => {
      const style = line.dash === "dot" ? "dotted" : line.dash?.includes(",") ? "dashed" : "solid";
      const swatch = element("i", { class: "swatch", style: `border-top: 2px ${style} ${line.color}` });
      const value = element("b");
      const named = place > 0 && pane === lines[0].pane;
      heading.append(element("span", { class: "readout" }, swatch, named ? `${name} ` : "", value));
      return value;
    });

    this.plot = element("div");
    const area = element("div", { class: "plot", role: "img", "aria-label": `${chart.title}. ${chart.explanation}` }, this.plot);
    this.tail = new TraceTail(area, this.plot);
    this.element = element("figure", { class: "chart", "data-chart": chart.name }, heading, area);
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      ({ width: this.width, height: this.height } = contentRect);
      this.fontSize = parseFloat(getComputedStyle(area).fontSize);
      this.urgent = true;
      resized();
    });
    this.observer.observe(area);
  }

  get stale() {
    return this.width > 0 && (this.urgent || this.content.inputs().some((input, at) => input !== this.#drawnFrom[at]));
  }

  showValues() {
    const traces = this.content.traces();
    this.values.forEach((value, at) => setText(value, valueText(traces[at])));
  }

  draw() {
    const { data, layout } = this.content.figure(this);
    const size = { width: this.width, height: Math.max(this.height, 10) };
    window.Plotly.react(this.plot, data, { ...layout, ...size }, { displayModeBar: false, showTips: false });
    this.tail.layer.clear();
    this.#drawnFrom = this.content.inputs();
    this.#drawnSteps = this.content.traces().map(({ pane }) => pane.rows[pane.rows.length - 1].step);
    this.drawnAt = performance.now();
    this.urgent = false;
  }

  /** Carry the traces on from where Plotly left them. */
  grow() {
    if (!this.#drawnSteps.length || !this.stale) return;
    const tails = this.content.traces().map(({ trace, pane: { rows, latest } }, at) => {
      const first = rows.findLastIndex(({ step }) => step <= this.#drawnSteps[at]);
      return { trace, rows: [...rows.slice(first), ...(latest === rows.at(-1) ? [] : [latest])] };
    });
    if (!this.tail.draw(tails, this)) this.urgent = true;
  }

  remove() {
    this.observer.disconnect();
    window.Plotly?.purge(this.plot);
    this.element.remove();
  }
}

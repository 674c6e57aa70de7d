/** One chart on screen: its heading, its present values, and its plot. */

import { element, setText } from "./dom.js";

/** @import { Chart, Figure } from "./types" */

let panels = 0;

export class ChartPanel {
  width = 0;
  height = 0;
  fontSize = 11;
  /** What the plot was last drawn from. @type {unknown[]} */
  #drawnFrom = [];
  /** @type {{value: HTMLElement, read: () => number | null}[]} */
  #readouts = [];

  /**
   * @param {Chart} chart
   * @param {() => unknown[]} inputs  The plot is redrawn when one of these is another.
   * @param {(panel: ChartPanel) => Figure} figure
   * @param {() => void} resized
   */
  constructor(chart, inputs, figure, resized) {
    this.name = chart.name;
    this.inputs = inputs;
    this.figure = figure;
    const tip = element("span", { class: "tip", role: "tooltip", id: `chart-tip-${panels++}` }, chart.explanation);
    const title = element("span", { class: "explained", tabindex: 0, "aria-describedby": tip.id }, chart.title);
    if (chart.symbol) title.append(" ", element("i", {}, chart.symbol));
    this.heading = element("figcaption", {}, title, tip);
    this.plot = element("div", { class: "plot", role: "img", "aria-label": `${chart.title}. ${chart.explanation}` });
    this.element = element("figure", { class: "chart", "data-chart": chart.name }, this.heading, this.plot);
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      ({ width: this.width, height: this.height } = contentRect);
      this.fontSize = parseFloat(getComputedStyle(this.plot).fontSize);
      resized();
    });
    this.observer.observe(this.plot);
  }

  /** A trace's latest value, which also serves as its legend. @param {any} trace @param {boolean} named @param {() => number | null} read */
  addReadout({ name, line }, named, read) {
    const value = element("b");
    const style = line.dash === "dot" ? "dotted" : line.dash?.includes(",") ? "dashed" : "solid";
    const swatch = element("i", { class: "swatch", style: `border-top: 2px ${style} ${line.color}` });
    this.heading.append(element("span", { class: "readout" }, swatch, named ? `${name} ` : "", value));
    this.#readouts.push({ value, read });
  }

  get stale() {
    const inputs = [this.width, this.height, ...this.inputs()];
    return this.width > 0 && inputs.some((input, index) => input !== this.#drawnFrom[index]);
  }

  draw() {
    this.#drawnFrom = [this.width, this.height, ...this.inputs()];
    for (const { value, read } of this.#readouts) {
      const number = read();
      const digits = Number.isInteger(number) && Number(number) > 1 ? 0 : Math.abs(Number(number)) < 10 ? 2 : 0;
      setText(value, number === null ? "–" : number.toFixed(digits).replace("-", "−"));
    }
    const { data, layout } = this.figure(this);
    const size = { width: this.width, height: Math.max(this.height, 10) };
    window.Plotly.react(this.plot, data, { ...layout, ...size }, { displayModeBar: false, showTips: false });
  }

  remove() {
    this.observer.disconnect();
    window.Plotly?.purge(this.plot);
    this.element.remove();
  }
}

/** The column of charts. Plotly is slow, so they take turns, and get a small share of the time. */

import { ChartPanel } from "./chart_panel.js";
import { element } from "./dom.js";
import { snapshotFigure, timelineFigure, tracesOf } from "./figures.js";

/** @import { Player } from "./player.js" */
/** @import { Chart } from "./types" */

const TIME_SHARE = { besideNetwork: 0.13, alone: 0.6 };

export class Charts {
  /** @type {ChartPanel[]} */
  #panels = [];
  #built = "";
  #rest = 0;
  #chosen = "";

  /** @param {Player} player @param {HTMLElement} host @param {HTMLElement[]} paneHosts */
  constructor(player, host, paneHosts) {
    this.player = player;
    this.host = host;
    this.paneHosts = paneHosts;
  }

  reset() {
    const { panes } = this.player;
    const built = JSON.stringify(
      panes.map(({ heading, snapshots }) => [heading.label, !heading.network, heading.timelines, snapshots.map(({ name }) => name)]),
    );
    if (built === this.#built) return;
    this.#built = built;
    for (const panel of this.#panels.splice(0)) panel.remove();

    const [{ heading, snapshots }] = panes;
    // With no network to show, the first timeline takes its place.
    const onStage = heading.network ? 0 : 1;
    if (onStage) panes.forEach((_, side) => this.paneHosts[side].append(this.#timeline([side], 0, true)));
    const rows = heading.timelines.slice(onStage).map((chart, place) => {
      const index = place + onStage;
      const overlaid = chart.figure.data[0].type === "scatter";
      const sides = overlaid ? [panes.map((_, side) => side)] : panes.map((_, side) => [side]);
      return this.#row(chart, overlaid ? "trace" : "picture", sides.map((shown) => this.#timeline(shown, index, false)));
    });
    const stills = snapshots.map((chart, index) => this.#row(chart, "snapshot", panes.map((_, side) => this.#snapshot(side, index))));

    const charts = [...heading.timelines.slice(onStage), ...snapshots];
    const choice = element("select", { class: "chart-choice", "aria-label": "Chart to show" });
    choice.append(...charts.map(({ name, title }) => element("option", { value: name }, title)));
    choice.addEventListener("change", () => this.choose(choice.value));
    const tabs = snapshots.map(({ name, title }) => {
      const tab = element("button", { type: "button", "data-chart": name }, title);
      tab.addEventListener("click", () => this.choose(name));
      return tab;
    });
    this.host.replaceChildren(choice, ...rows, element("div", { class: "tabs" }, ...(tabs.length > 1 ? tabs : [])), ...stills);
    this.choose(charts.some(({ name }) => name === this.#chosen) ? this.#chosen : charts[0].name);
  }

  /** The one chart of the presenter's view and, if it is a snapshot, the tab in front. @param {string} name */
  choose(name) {
    this.#chosen = name;
    const snapshots = this.player.panes[0]?.snapshots ?? [];
    const inFront = snapshots.find((chart) => chart.name === name) ?? snapshots[0];
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (this.host.querySelectorAll(".chart-row, .tabs button"))) {
      part.classList.toggle("chosen", part.dataset.chart === name);
      part.classList.toggle("in-front", part.dataset.chart === inFront.name);
      if (part.matches("button")) part.ariaPressed = String(part.dataset.chart === inFront.name);
    }
    for (const choice of this.host.querySelectorAll("select")) choice.value = name;
  }

  /** @param {Chart} chart @param {string} kind @param {HTMLElement[]} parts */
  #row(chart, kind, parts) {
    return element("div", { class: `chart-row ${kind}`, "data-chart": chart.name }, ...parts);
  }

  /** @param {ConstructorParameters<typeof ChartPanel>[0]} chart @param {() => unknown[]} inputs @param {ChartPanel["figure"]} figure */
  #panel(chart, inputs, figure) {
    const panel = new ChartPanel(chart, inputs, figure, () => this.player.redraw());
    this.#panels.push(panel);
    return panel;
  }

  /** @param {number[]} sides @param {number} index @param {boolean} onStage */
  #timeline(sides, index, onStage) {
    const { player } = this;
    const panes = () => sides.map((side) => player.panes[side]);
    const { timelines } = panes()[0].heading;
    const panel = this.#panel(
      timelines[index],
      () => [player.heading, player.horizon, ...panes().map((pane) => pane.latest)],
      ({ height, fontSize }) => {
        const large = onStage || height > 220;
        const lastTrace = timelines.findLastIndex(({ figure }) => figure.data[0].type === "scatter");
        const steps = large || index === timelines.length - 1 || (player.panes.length > 1 && index === lastTrace);
        return timelineFigure(player, panes(), index, { steps, titles: large, labels: large || index === 0, fontSize });
      },
    );
    tracesOf(panes(), index).forEach(({ trace }, place) => {
      const read = () => tracesOf(panes(), index)[place].pane.latest[trace.meta];
      if (trace.line && trace.type === "scatter") panel.addReadout(trace, place > 0 && sides.length === 1, read);
    });
    return panel.element;
  }

  /** @param {number} side @param {number} index */
  #snapshot(side, index) {
    const chart = () => this.player.panes[side].snapshots[index];
    return this.#panel(chart(), () => [chart()], ({ fontSize }) => snapshotFigure(chart().figure, fontSize)).element;
  }

  /** @param {number} seconds */
  draw(seconds) {
    this.#rest -= seconds;
    const next = window.Plotly ? this.#panels.findIndex((panel) => panel.stale) : -1;
    if (next < 0) return false;
    if (this.#rest > 0 && this.player.playing) return true;
    const began = performance.now();
    const [panel] = this.#panels.splice(next, 1);
    this.#panels.push(panel);
    panel.draw();
    const share = TIME_SHARE[this.player.panes[0].nodes ? "besideNetwork" : "alone"];
    this.#rest = Math.min((performance.now() - began) / 1000 / share, 0.4);
    return true;
  }
}

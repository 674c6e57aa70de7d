/** The column of charts. Plotly is slow, so they take turns, and get a small share of the time. */

import { ChartPanel } from "./chart_panel.js";
import { element } from "./dom.js";
import { snapshotFigure, timelineFigure, tracesOf } from "./figures.js";

/** @import { Content } from "./chart_panel.js" */
/** @import { Player } from "./player.js" */
/** @import { Chart } from "./types" */

/** For Plotly, while a network plays: for plots that are a little behind, and for those that are wrong. */
const TIME_SHARE = { usual: 0.06, urgent: 0.3 };
const NETWORK_FIRST_MILLISECONDS = 80;
/** The least time between two updates of each kind while the run plays, in milliseconds. */
const BETWEEN = { tails: 45, values: 250, snapshots: 400, timelines: 4000 };

export class Charts {
  /** @type {ChartPanel[]} */
  #panels = [];
  #built = "";
  #next = { tails: 0, values: 0, plots: 0, urgent: 0 };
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
    for (const panel of this.#panels) panel.urgent = true;
    this.#next.urgent = performance.now() + NETWORK_FIRST_MILLISECONDS;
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
    const tabs = snapshots.flatMap(({ name, title, explanation }) => {
      const tab = element("button", { type: "button", class: "explained", "data-chart": name }, title);
      tab.addEventListener("click", () => this.choose(name));
      return [tab, element("span", { class: "tip", role: "tooltip" }, explanation)];
    });
    this.host.replaceChildren(choice, ...rows, element("div", { class: "tabs" }, ...(snapshots.length > 1 ? tabs : [])), ...stills);
    this.#bringForward(charts.some(({ name }) => name === this.#chosen) ? this.#chosen : charts[0].name);
  }

  /** The one chart of the presenter's view and, if it is a snapshot, the tab in front. @param {string} name */
  choose(name) {
    this.#chosen = name;
    this.#bringForward(name);
    for (const panel of this.#panels) panel.urgent = true;
    this.player.redraw();
  }

  /** @param {string} name */
  #bringForward(name) {
    const snapshots = this.player.panes[0]?.snapshots ?? [];
    const inFront = snapshots.find((chart) => chart.name === name) ?? snapshots[0];
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (this.host.querySelectorAll(".chart-row, .tabs button"))) {
      part.classList.toggle("chosen", part.dataset.chart === name);
      part.classList.toggle("in-front", part.dataset.chart === inFront?.name);
      if (part.matches("button")) part.ariaPressed = String(part.dataset.chart === inFront?.name);
    }
    for (const choice of this.host.querySelectorAll("select")) choice.value = name;
  }

  /** @param {Chart} chart @param {string} kind @param {HTMLElement[]} parts */
  #row(chart, kind, parts) {
    return element("div", { class: `chart-row ${kind}`, "data-chart": chart.name }, ...parts);
  }

  /** @param {Chart} chart @param {Content} content */
  #panel(chart, content) {
    const panel = new ChartPanel(chart, content, () => this.player.redraw());
    this.#panels.push(panel);
    return panel.element;
  }

  /** @param {number[]} sides @param {number} index @param {boolean} onStage */
  #timeline(sides, index, onStage) {
    const { player } = this;
    const panes = () => sides.map((side) => player.panes[side]);
    const { timelines } = panes()[0].heading;
    return this.#panel(timelines[index], {
      inputs: () => panes().map((pane) => pane.latest),
      traces: () => tracesOf(panes(), index),
      figure: ({ height, fontSize }) => {
        const large = onStage || height > 220;
        const lastTrace = timelines.findLastIndex(({ figure }) => figure.data[0].type === "scatter");
        const last = index === timelines.length - 1 || (player.panes.length > 1 && index === lastTrace);
        const steps = large || last || timelines[index].name === this.#chosen;
        const shows = { steps, titles: large, labels: large || index === 0, fontSize };
        return timelineFigure(player, panes(), index, shows);
      },
    });
  }

  /** @param {number} side @param {number} index */
  #snapshot(side, index) {
    const chart = () => this.player.panes[side].snapshots[index];
    return this.#panel(chart(), {
      inputs: () => [chart()],
      traces: () => [],
      figure: ({ fontSize }) => snapshotFigure(chart().figure, fontSize),
    });
  }

  draw() {
    const { playing, busy, panes } = this.player;
    const now = performance.now();
    /** @param {"values" | "tails"} kind */
    const isDue = (kind) => (!playing || now >= this.#next[kind]) && (this.#next[kind] = now + BETWEEN[kind]);
    if (isDue("values")) for (const panel of this.#panels) panel.showValues();
    if (!window.Plotly) return false;
    if (playing && isDue("tails")) for (const panel of this.#panels) panel.grow();

    const stale = this.#panels.filter((panel) => panel.stale).sort((one, other) => one.drawnAt - other.drawnAt);
    const overdue = (/** @type {ChartPanel} */ panel) =>
      now - panel.drawnAt > BETWEEN[panel.content.traces().length ? "timelines" : "snapshots"];
    const next = stale.find((panel) => !playing || panel.urgent) ?? (now > this.#next.plots && stale.find(overdue));
    if (next && now > this.#next.urgent && !(busy && panes[0].nodes)) {
      next.draw();
      const took = performance.now() - now;
      this.#next.plots = now + took / (panes[0].nodes ? TIME_SHARE.usual : 0.5);
      if (playing && panes[0].nodes) this.#next.urgent = now + took / TIME_SHARE.urgent;
    }
    return stale.length > 0;
  }
}

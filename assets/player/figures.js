/** The Plotly figures of the charts on screen, from the panes' templates and rows. */

/** @import { PaneState } from "./pane_state.js" */
/** @import { Player } from "./player.js" */
/** @import { Figure } from "./types" */

/** Side by side, colour and dash tell the runs apart. */
export const SIDES = [
  { color: "#2F7BC4", dash: "solid" },
  { color: "#D55E00", dash: "4px,2px" },
];

/** The twin of `_filled` in netsec_core/figures/timelines.py. @param {any} trace @param {PaneState} pane */
function filled(trace, { rows, latest }) {
  if (trace.type === "scatter" && latest.step > rows[rows.length - 1].step) rows = [...rows, latest];
  const steps = rows.map((row) => row.step);
  const values = rows.map((row) => row[trace.meta]);
  if (trace.type === "scatter") return { ...trace, x: steps, y: values };
  if (trace.type === "heatmap") return { ...trace, x: steps, z: values };
  const width = steps[1] ?? 1;
  const x = steps.flatMap((step, row) => Array(values[row].length).fill(step));
  return { ...trace, x, y: values.flat(), xbins: { start: -width / 2, size: width } };
}

/**
 * The traces of a timeline, each with its pane. Side by side: each run's first, and the left one's null model.
 * @param {PaneState[]} panes @param {number} index @returns {{trace: any, pane: PaneState}[]}
 */
export function tracesOf(panes, index) {
  if (panes.length === 1) {
    return panes[0].heading.timelines[index].figure.data.map((trace) => ({ trace, pane: panes[0] }));
  }
  const own = panes.map((pane, side) => {
    const [trace] = pane.heading.timelines[index].figure.data;
    return { trace: { ...trace, name: pane.heading.label, line: { ...trace.line, ...SIDES[side] } }, pane };
  });
  const references = tracesOf([panes[0]], index).filter(({ trace }) => trace.line.dash === "dot");
  return [...own, ...references.map(({ trace, pane }) => ({ trace: { ...trace, name: "null" }, pane }))];
}

/** All timelines share it. It grows in steps, as an axis that crept would never be still. @param {Player} player */
function timeRange({ horizon, reach, heading }) {
  const halvings = heading?.lastStep === null ? Math.floor(Math.log2(horizon / Math.max(reach, 1))) : 0;
  return [0, Math.max(horizon / 2 ** Math.min(halvings, 3), 1)];
}

/** What the template includes, and room to spare around the data, so that it seldom changes. @param {any} axis @param {any[]} data */
function valueRange(axis, data) {
  const included = axis.autorangeoptions?.include ?? [0, 1];
  let [low, high] = [Math.min(...included), Math.max(...included)];
  const room = (high - low) / 100;
  let [least, most] = [Infinity, -Infinity];
  for (const value of data.flatMap((trace) => trace.y)) {
    if (value !== null) [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  const spare = 0.25 * (Math.max(high, most) - Math.min(low, least)) || 0.1;
  if (least < low) low = least - spare;
  if (most > high) high = most + spare;
  return [low - room, high + room || 0.1];
}

/**
 * @param {Player} player @param {PaneState[]} panes @param {number} index
 * @param {{steps: boolean, titles: boolean, labels: boolean, fontSize: number}} shows
 * @returns {Figure}
 */
export function timelineFigure(player, panes, index, { steps, titles, labels, fontSize }) {
  const { layout } = panes[0].heading.timelines[index].figure;
  const axis = (/** @type {any} */ given) => ({
    ...structuredClone(given),
    automargin: false,
    fixedrange: true,
    ticks: "",
    title: titles ? given.title : undefined,
  });
  const changes = player.heading?.changeLabels.slice(-40) ?? [];
  const shapes = changes.map(([step, text], place) => ({
    type: "line",
    ...{ x0: step, x1: step, yref: "paper", y0: 0, y1: 1 },
    line: { color: "#8A919C", width: 1 },
    label: {
      text: labels ? text : "",
      ...{ textposition: place % 2 ? "start" : "end", yanchor: place % 2 ? "bottom" : "top" },
      ...{ textangle: 0, xanchor: "left" },
    },
  }));
  const below = (steps ? 1.9 : 0.5) + (titles ? 1.9 : 0);
  const data = tracesOf(panes, index).map(({ trace, pane }) => filled(trace, pane));
  const range = layout.yaxis.range ?? valueRange(layout.yaxis, data);
  return {
    data,
    layout: {
      ...layout,
      font: { ...layout.font, size: fontSize },
      margin: { l: (titles ? 5.4 : 3.6) * fontSize, r: 1.4 * fontSize, t: 6, b: below * fontSize },
      xaxis: { ...axis(layout.xaxis), range: timeRange(player), showticklabels: steps, nticks: 6 },
      yaxis: { ...axis(layout.yaxis), range, nticks: titles ? 8 : 4, hoverformat: ".4~g" },
      showlegend: false,
      shapes,
    },
  };
}

/** @param {Figure} figure @param {number} fontSize @returns {Figure} */
export function snapshotFigure(figure, fontSize) {
  const { data, layout } = structuredClone(figure);
  const margin = { l: 4.8 * fontSize, r: 1.4 * fontSize, t: 6, b: 3.4 * fontSize };
  for (const axis of [layout.xaxis, layout.yaxis]) Object.assign(axis, { automargin: false, fixedrange: true });
  return {
    data,
    layout: {
      ...layout,
      font: { ...layout.font, size: fontSize },
      margin: layout.xaxis.visible === false ? layout.margin : margin,
      legend: { x: 1, xanchor: "right", y: 1 },
    },
  };
}

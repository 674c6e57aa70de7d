/** Follows an export to its file, even if its dialog is closed meanwhile, and draws its charts. */

import { setProps } from "./dashboard_stage.js";
import { element } from "./dom.js";

/** @typedef {{name: string, state: string, share: number | null, text: string, hasCharts: boolean}} Status */
/** @typedef {{figure: object, size: object}} Sheet */
/** @typedef {Record<string, Sheet>} Sheets */

const POLL_MILLISECONDS = 200;
const LOST = "The server did not answer, or has been restarted. Try again.";

/** The addresses of the exports under way. The latest is the one shown. @type {string[]} */
let underWay = [];

/** @param {{url?: string, name?: string, base64?: string, sheets?: Sheets, problem?: string}} order */
export async function follow({ url, name = "", base64, sheets, problem }) {
  tell("", problem);
  try {
    if (base64) saveBlob(await (await fetch(`data:application/octet-stream;base64,${base64}`)).blob(), name);
    if (sheets) await saveChart(sheets, name);
    if (url) await deliver(url);
  } catch (error) {
    tell("", error instanceof TypeError ? LOST : /** @type {Error} */ (error).message);
  } finally {
    underWay = underWay.filter((other) => other !== url);
    setProps("export-work", { hidden: !underWay.length });
  }
}

export function cancelAll() {
  for (const url of underWay.splice(0)) navigator.sendBeacon(`${url}/cancel`);
  setProps("export-work", { hidden: true });
  tell("Cancelled.");
}

/** The charts on screen are the ones to offer. @param {string | null} chosen */
export async function listCharts(chosen) {
  const [pane] = (await /** @type {any} */ (window).explorePage).player.panes;
  /** @type {{name: string, title: string}[]} */
  const charts = pane ? [...pane.heading.timelines, ...pane.snapshots] : [];
  const value = charts.some(({ name }) => name === chosen) ? chosen : charts[0]?.name;
  setProps("export-chart", { data: charts.map(({ name, title }) => ({ value: name, label: title })), value });
  if (!underWay.length) tell("");
}

/** @param {string} url */
async function deliver(url) {
  underWay.push(url);
  addEventListener("pagehide", cancelAll);
  /** @type {Status} */
  let status;
  for (;;) {
    status = await (await ask(url)).json();
    if (!underWay.includes(url) || status.state === "cancelled") return;
    if (status.state === "failed") throw new Error(status.text);
    if (status.state === "done") break;
    const doing = status.state === "waiting" ? "Waiting for a turn to make" : "Making";
    if (url === underWay.at(-1)) showWork(`${doing} ${status.name} …`, status.share);
    await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
  }
  if (status.hasCharts) {
    /** @type {Sheets} */
    const byName = await (await ask(`${url}/charts`)).json();
    if (!status.name.endsWith(".zip")) return saveChart(byName, status.name);
    const sheets = Object.entries(byName);
    const body = new FormData();
    for (const [place, [name, sheet]] of sheets.entries()) {
      showWork("Drawing the charts …", place / sheets.length);
      for (const format of ["svg", "png"]) body.append(`${name}.${format}`, await drawn(sheet, format));
      if (!underWay.includes(url)) return;
    }
    await ask(`${url}/charts`, { method: "POST", body });
  }
  save(`${url}/file`, status.name, status.text);
}

/** @param {string} url @param {RequestInit} [options] */
async function ask(url, options) {
  const response = await fetch(url, options);
  if (response.ok) return response;
  throw new Error(response.status === 507 ? await response.text() : LOST);
}

/** @param {Sheet} sheet @param {string} format */
async function drawn({ figure, size }, format) {
  if (!window.Plotly) throw new Error("The charts are still loading. Try again in a moment.");
  return (await fetch(await window.Plotly.toImage(figure, { format, ...size }))).blob();
}

/** @param {Sheets} sheets @param {string} name */
async function saveChart(sheets, name) {
  saveBlob(await drawn(Object.values(sheets)[0], name.endsWith(".svg") ? "svg" : "png"), name);
}

/** @param {Blob} blob @param {string} name */
function saveBlob(blob, name) {
  const url = URL.createObjectURL(blob);
  save(url, name);
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** @param {string} href @param {string} name */
function save(href, name, note = "") {
  element("a", { href, download: name }).click();
  tell(`Downloaded ${name}. ${note}`);
}

/** @param {string} text @param {number | null} share */
function showWork(text, share) {
  setProps("export-status", { children: text });
  setProps("export-progress", { value: share === null ? null : String(share) });
  setProps("export-work", { hidden: false });
}

/** @param {string} text */
function tell(text, problem = "") {
  setProps("export-status", { children: text });
  setProps("export-problem", { children: problem });
}

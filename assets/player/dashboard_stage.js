/** The stage inside a Dash page: live frames, Cytoscape, and Plotly from the server. */

import { element, find, pause } from "./dom.js";
import { LiveSource } from "./live_source.js";
import { Stage } from "./stage.js";

/** @param {string} id @param {object} props */
export function setProps(id, props) {
  window.dash_clientside.set_props(id, props);
}

/** Waits for `components/stage.py`'s elements, which Dash mounts in its own time. */
export async function dashboardStage() {
  const mounted = () =>
    ["network", "network-2"].map((id) => /** @type {any} */ (document.getElementById(id))?._cyreg?.cy);
  while (!mounted().every(Boolean)) await pause(0.01);
  const root = find(document, ".workbench");
  const { frames = "", plotly = "" } = root.dataset;
  const source = new LiveSource(frames, (data) => setProps("order", { data }));
  const stage = new Stage(root, source, { cytoscapes: mounted() });
  const script = element("script", { src: plotly });
  script.addEventListener("load", () => stage.player.redraw());
  // Reading Plotly takes the browser a while, so the network goes first.
  stage.player.views.push({ reset: () => script.isConnected || document.head.append(script) });
  return stage;
}

/** The presenter's view: full screen, large type, the network and one chart. The rest is in the style sheet. */

import { element, iconButton } from "./dom.js";

/** @import { Keys } from "./keys.js" */

/** @param {HTMLElement} host @param {Keys} keys */
export function presenter(host, keys) {
  const page = document.documentElement;
  /** @param {boolean} on */
  const present = (on) => {
    page.toggleAttribute("data-presenting", on);
    button.ariaPressed = String(on);
    // A browser may refuse the full screen; the view is the same in a window.
    if (on) page.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  };
  const toggle = () => present(!page.hasAttribute("data-presenting"));
  const button = iconButton("present", "Presenter's view", toggle, "present");
  host.append(element("div", { class: "extras" }, iconButton("keys", "List the keys", () => keys.showList()), button));
  keys.bind(["f"], "F", "Presenter's view", toggle);
  keys.bind(["Escape"], "Esc", "Leave the presenter's view", () => present(false));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
}

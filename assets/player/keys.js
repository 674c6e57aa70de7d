/** The keyboard, and a clicker, which is one. */

import { element } from "./dom.js";

/** @typedef {{keys: string[], shown: string, does: string, action: () => void}} Binding */

export class Keys {
  /** Later bindings win. @type {Binding[]} */
  bindings = [];
  /** Whether the focus came by keyboard. After a click on a button, Space should still play. */
  #tabbed = true;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.list = element("dl");
    const close = element("form", { method: "dialog" }, element("button", { class: "button" }, "Close"));
    this.dialog = element("dialog", { class: "keys", "aria-label": "Keys" }, element("h2", {}, "Keys"), this.list, close);
    root.append(this.dialog);
    this.bind(["?"], "?", "List the keys", () => this.showList());
    addEventListener("pointerdown", () => (this.#tabbed = false));
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {string[]} keys @param {string} shown @param {string} does @param {() => void} action */
  bind(keys, shown, does, action) {
    this.bindings = [...this.bindings.filter((binding) => binding.shown !== shown), { keys, shown, does, action }];
  }

  showList() {
    const rows = this.bindings.filter(({ does }) => does).slice(1);
    this.list.replaceChildren(
      ...rows.flatMap(({ shown, does }) => [element("dt", {}, element("kbd", {}, shown)), element("dd", {}, does)]),
    );
    this.dialog.showModal();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    this.#tabbed ||= event.key === "Tab";
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open], [role=dialog]")) return;
    if (target.matches("textarea, select, input:not([type=range], [type=radio], [type=checkbox])")) return;
    // A control that the keyboard has reached keeps its own keys.
    if (event.key.startsWith("Arrow") && target.matches("input, [role=slider]")) return;
    if (event.key === " " && target.matches("button, input:not([type=range]), summary") && this.#tabbed) return;
    const binding = this.bindings.findLast(({ keys }) => keys.includes(event.key));
    if (!binding) return;
    event.preventDefault();
    if (event.key === " ") target.blur();
    binding.action();
  }
}

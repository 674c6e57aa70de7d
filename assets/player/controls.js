/** Keeps the Explore page's controls (components/controls.py) and the run on screen in step. */

import { setProps } from "./dashboard_stage.js";

/** @import { Player } from "./player.js" */
/** @import { Trouble, Values } from "./types" */

/** @typedef {{model: string, name: string, part: "slider" | "entry" | "choice" | "switch" | "new"}} ControlId */

export class Controls {
  /** What the user has set and the run does not have, yet or at all. @type {Values} */
  #wanted = {};
  /** The props last given to each component, which React need not hear twice. @type {Map<string, string>} */
  #given = new Map();
  /** @type {Trouble | null} */
  #trouble = null;
  #shownValues = "";

  /** @param {Player} player @param {HTMLElement} root @param {ControlId[]} ids */
  constructor(player, root, ids) {
    this.player = player;
    this.root = root;
    this.ids = ids;
  }

  /** @param {string | object} id @param {string} prop @param {unknown} value */
  #give(id, prop, value) {
    const key = `${JSON.stringify(id, ["model", "name", "part"])}.${prop}`;
    if (this.#given.get(key) !== JSON.stringify(value)) setProps(/** @type {string} */ (id), { [prop]: value });
    this.#given.set(key, JSON.stringify(value));
  }

  /** A component's prop has a new value. Says whether the user gave it. @param {string | object} id @param {string} prop @param {unknown} value */
  #isUsers(id, prop, value) {
    const key = `${JSON.stringify(id, ["model", "name", "part"])}.${prop}`;
    const differs = this.#given.get(key) !== JSON.stringify(value);
    this.#given.set(key, JSON.stringify(value));
    return differs && Boolean(this.player.heading);
  }

  /** @param {{prop_id: string, value: any}[]} changes  As Dash reports them. */
  changed(changes) {
    for (const { prop_id: place, value } of changes) {
      const [id, prop] = [place.slice(0, place.lastIndexOf(".")), place.slice(place.lastIndexOf(".") + 1)];
      if (value != null) this.#change(id.startsWith("{") ? JSON.parse(id) : id, prop, value);
    }
  }

  /** @param {string | ControlId} id @param {string} prop @param {any} value */
  #change(id, prop, value) {
    const { player } = this;
    if (!this.#isUsers(id, prop, value)) return;
    if (typeof id !== "string" && id.part !== "new") {
      this.#wanted[id.name] = id.part === "entry" ? String(value).trim() : value;
      const differs = ([name, wanted] = ["", value]) => String(player.values[name]) !== String(wanted);
      this.#wanted = Object.fromEntries(Object.entries(this.#wanted).filter(differs));
      if (Object.keys(this.#wanted).length) player.edit(this.#wanted);
      else player.dismiss();
      this.#show();
      return;
    }
    this.#wanted = {};
    if (id === "preset" && value) player.open(value);
    else if (id === "model") player.pause(), player.edit({ model: value });
    else if (id === "colour") player.edit({ colour: value });
    else if (typeof id !== "string") player.edit({ seed: null });
    else if (id === "generate") player.edit({ network: "" });
    else if (id === "split") player.edit({ split: true });
  }

  reset() {
    const { heading, trouble } = this.player;
    if (!heading) return;
    if (!trouble) this.#wanted = {};
    this.root.dataset.given = String(heading.start !== null);
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll("[data-for]"))) {
      part.classList.toggle("applies", part.dataset.for === heading.model);
    }
    this.#give("start-title", "children", heading.start ?? "");
    this.#give("colour", "data", heading.colourChoices.map(([value, label]) => ({ value, label })));
    this.#give("colour", "value", heading.colour);
    this.root.dataset.colours = String(heading.colourChoices.length > 1);
    this.#show();
  }

  update() {
    const { trouble, heading } = this.player;
    if (heading && (trouble !== this.#trouble || JSON.stringify(this.player.values) !== this.#shownValues)) this.#show();
  }

  #show() {
    const { heading, values, trouble } = this.player;
    this.#trouble = trouble;
    this.#shownValues = JSON.stringify(values);
    this.#give("model", "value", heading?.model);
    this.#give("preset", "value", null);
    const problems = Object.keys(this.#wanted).length ? (trouble?.problems ?? {}) : {};
    for (const id of this.ids.filter(({ model }) => model === heading?.model)) {
      const value = this.#wanted[id.name] ?? values[id.name] ?? "";
      if (id.part === "entry") this.#give(id, "value", String(value));
      else if (id.part === "switch") this.#give(id, "checked", value);
      else if (id.part === "choice") this.#give(id, "value", value);
      else if (value !== "" && Number.isFinite(Number(value))) this.#give(id, "value", Number(value));
      if (id.part !== "slider") this.#give({ ...id, part: "problem" }, "children", problems[id.name] ?? "");
      if (trouble && problems[id.name]) trouble.shownElsewhere = true;
    }
  }
}

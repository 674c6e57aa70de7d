/** The line under the network, for eyes and for screen readers; and what the player has to report. */

import { element, setText } from "./dom.js";

/** @import { Player } from "./player.js" */

const READING_SECONDS = 0.6;
const LISTENING_SECONDS = 8; // a screen reader cannot keep up with a fast run

export class Narration {
  #sinceRead = Infinity;
  #sinceHeard = Infinity;

  /** @param {Player} player @param {HTMLElement} host @param {HTMLElement[]} paneHosts */
  constructor(player, host, paneHosts) {
    this.player = player;
    this.paneHosts = paneHosts;
    this.lines = paneHosts.map(() => element("p"));
    this.labels = paneHosts.map((pane) => pane.appendChild(element("div", { class: "pane-label" })));
    this.spoken = element("div", { class: "unseen", role: "status" });
    this.note = element("p", { class: "note" });
    this.message = element("span");
    this.retry = element("button", { type: "button" }, "Try again");
    this.retry.addEventListener("click", () => player.retry());
    this.banner = element("div", { class: "banner", id: "banner", role: "alert", hidden: "" }, this.message, this.retry);
    host.append(element("div", { class: "lines", id: "narration" }, ...this.lines), this.note, this.spoken);
    paneHosts[0].parentElement?.append(this.banner);
  }

  reset() {
    const { panes } = this.player;
    this.paneHosts.forEach((host, side) => {
      host.hidden = this.lines[side].hidden = side >= panes.length;
      setText(this.labels[side], panes[side]?.heading.label ?? "");
    });
    setText(this.note, [...new Set(panes.map(({ heading }) => heading.note))].join(" ").trim());
  }

  update() {
    const { status, trouble, slow, heading } = this.player;
    const message = status || (trouble && !trouble.shownElsewhere ? trouble.message : "") || (heading ? "" : "Starting …");
    if (this.message.textContent !== message) {
      this.message.textContent = message;
      this.banner.hidden = !message;
      this.banner.classList.toggle("trouble", !status && Boolean(trouble));
      this.retry.hidden = trouble?.kind !== "failed";
    }
    if (slow) this.#tell(true);
  }

  /** @param {number} seconds */
  draw(seconds) {
    this.#sinceRead += seconds;
    this.#sinceHeard += seconds;
    if (this.player.playing && this.#sinceRead > READING_SECONDS) this.#tell(false);
    return false;
  }

  /** @param {boolean} slow */
  #tell(slow) {
    const { player } = this;
    const texts = player.panes.map((_, side) => player.beat(side).text);
    texts.forEach((text, side) => setText(this.lines[side], text));
    this.#sinceRead = 0;
    if ((slow && (!player.playing || player.speed < 1)) || this.#sinceHeard > LISTENING_SECONDS) {
      setText(this.spoken, texts.join(" "));
      this.#sinceHeard = 0;
    }
  }
}

/** The bar under the network: play, step, scrub, speed and bookmarks. */

import { element, iconButton, setIcon, setText } from "./dom.js";

/** @import { Player } from "./player.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 5, 10, 20, 40, 60, 120, 300, 1000, 5000, 20000, Infinity];

/** @param {number} speed */
function speedText(speed) {
  if (speed === Infinity) return "flat out";
  return speed < 1 ? `a step in ${Number((1 / speed).toFixed(1))} s` : `${speed.toLocaleString("en")} steps/s`;
}

export class Transport {
  #scrubbing = false;
  #ticks = "";
  #sinceScrubber = Infinity;

  /**
   * @param {Player} player @param {HTMLElement} host
   * @param {{step: (direction: 1 | -1) => void, scrub: (step: number) => void, restart: () => void}} actions
   */
  constructor(player, host, actions) {
    this.player = player;
    this.play = iconButton("play", "Play", () => player.toggle(), "play");
    this.event = iconButton("event", "Next event", () => player.toEvent(), "next-event");
    this.bookmark = iconButton("bookmark", "Bookmark this step", () => player.toggleBookmark(), "bookmark");
    this.rounds = /** @type {const} */ ([-1, 1]).map((direction) => {
      const [icon, label] = direction > 0 ? ["round-on", "Next round"] : ["round-back", "Previous round"];
      return iconButton(icon, label, () => player.stepAmong(player.heading?.stops ?? [], direction), icon);
    });
    this.step = element("span", { id: "step" });
    this.scrubber = element("input", { type: "range", id: "scrubber", min: 0, value: 0, "aria-label": "Step" });
    this.ticks = element("div", { class: "ticks" });
    this.speed = element("input", { type: "range", id: "speed", min: 0, max: SPEEDS.length - 1, "aria-label": "Speed" });
    this.speedText = element("span", { class: "speed-text" });
    host.append(
      element("div", { class: "timeline" }, this.ticks, this.scrubber),
      element(
        "div",
        { class: "buttons" },
        iconButton("restart", "Restart", actions.restart, "restart"),
        this.rounds[0],
        iconButton("back", "One step back", () => actions.step(-1), "step-back"),
        this.play,
        iconButton("on", "One step on", () => actions.step(1), "step-once"),
        this.rounds[1],
        this.event,
        this.bookmark,
      ),
      element("div", { class: "position" }, "Step ", this.step),
      element("div", { class: "pace" }, this.speedText, this.speed),
    );

    this.scrubber.addEventListener("input", () => actions.scrub(this.scrubber.valueAsNumber));
    this.scrubber.addEventListener("pointerdown", () => (this.#scrubbing = true));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.#scrubbing = false));
    this.speed.addEventListener("input", () => player.setSpeed(SPEEDS[this.speed.valueAsNumber]));
  }

  /** @param {1 | -1} direction */
  changeSpeed(direction) {
    this.player.setSpeed(SPEEDS[this.speed.valueAsNumber + direction] ?? this.player.speed);
  }

  reset() {
    const { heading } = this.player;
    for (const button of this.rounds) button.hidden = !heading?.stops.length;
    setIcon(this.event, "event", `Jump to the next ${heading?.eventName}`);
    this.#updateTimeline();
  }

  update() {
    const { heading, step, playing, speed, bookmarks } = this.player;
    if (!heading) return;
    setIcon(this.play, playing ? "pause" : "play", playing ? "Pause" : "Play");
    setText(this.step, heading.lastStep === null ? `${step}` : `${step} of ${heading.lastStep}`);
    if (this.speedText.textContent !== speedText(speed)) {
      this.speedText.textContent = this.speed.ariaValueText = speedText(speed);
      this.speed.valueAsNumber = SPEEDS.findIndex((offered) => offered >= speed);
    }
    const marked = String(bookmarks.includes(step));
    if (this.bookmark.ariaPressed !== marked) this.bookmark.ariaPressed = marked;
    if (!playing) this.#updateTimeline();
  }

  /** @param {number} seconds */
  draw(seconds) {
    this.#sinceScrubber += seconds;
    if (this.player.playing && this.#sinceScrubber > 0.1) this.#updateTimeline();
    return false;
  }

  #updateTimeline() {
    const { player, scrubber } = this;
    const { horizon, bookmarks, heading } = player;
    this.#sinceScrubber = 0;
    scrubber.max = String(horizon);
    if (!this.#scrubbing && !player.busy) scrubber.valueAsNumber = player.step;
    const percent = (/** @type {number} */ step) => `${(100 * step) / Math.max(horizon, 1)}%`;
    scrubber.style.cssText = `--at: ${percent(scrubber.valueAsNumber)}; --reach: ${percent(player.reach)}`;

    const changes = heading?.changeLabels ?? [];
    const ticks = JSON.stringify([horizon, bookmarks, changes]);
    if (ticks === this.#ticks) return;
    this.#ticks = ticks;
    const flags = bookmarks.map((step) => {
      const flag = iconButton("bookmark", `Go to the bookmark at step ${step}`, () => player.stepTo(step));
      flag.style.left = percent(step);
      return flag;
    });
    const marks = changes.map(([step, title]) => element("i", { title, style: `left: ${percent(step)}` }));
    this.ticks.replaceChildren(...marks, ...flags);
  }
}

/** A player with all its views, in any page that has the stage's elements. */

import { Charts } from "./charts.js";
import { find } from "./dom.js";
import { Keys } from "./keys.js";
import { Narration } from "./narration.js";
import { NetworkView } from "./network_view.js";
import { Player } from "./player.js";
import { presenter } from "./presenter.js";
import { Transport } from "./transport.js";

/** @import { Core } from "cytoscape" */
/** @import { FrameSource } from "./types" */

export class Stage {
  /**
   * @param {HTMLElement} root  Holds two `.pane`s, `.narration`, `.transport` and `.charts`.
   * @param {FrameSource} source
   * @param {{cytoscapes?: Core[], steps?: number[]}} has  `steps`: the only ones that the source has.
   */
  constructor(root, source, { cytoscapes = [], steps }) {
    const player = (this.player = new Player(source));
    const panes = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".pane")]);
    /** @param {1 | -1} direction */
    const step = (direction) => (steps ? player.stepAmong(steps, direction) : player.stepBy(direction));
    /** @param {number} goal */
    const scrub = (goal) => player.stepTo((goal > player.step && steps?.find((step) => step >= goal)) || goal);
    const restart = () => (steps || !player.heading?.changes.length ? player.seek(0) : player.edit({ restart: true }));

    const transport = new Transport(player, find(root, ".transport"), { step, scrub, restart });
    this.charts = new Charts(player, find(root, ".charts"), panes);
    this.networks = panes.map((pane, side) => new NetworkView(player, side, pane, cytoscapes[side]));
    player.views.push(new Narration(player, find(root, ".narration"), panes), transport, ...this.networks, this.charts);

    const keys = (this.keys = new Keys(root));
    keys.bind([" "], "Space", "Play or pause", () => player.toggle());
    keys.bind(["ArrowRight", "PageDown"], "→ or Page Down", "One step on", () => step(1));
    keys.bind(["ArrowLeft", "PageUp"], "← or Page Up", "One step back", () => step(-1));
    keys.bind(["+", "="], "+", "Faster", () => transport.changeSpeed(1));
    keys.bind(["-"], "−", "Slower", () => transport.changeSpeed(-1));
    keys.bind(["r"], "R", "Restart", restart);
    keys.bind(["n"], "N", "Next birth or death of a large group, or next split", () => player.toEvent());
    keys.bind(["b"], "B", "Set or remove a bookmark", () => player.toggleBookmark());
    keys.bind(["]"], "]", "Next bookmark", () => player.stepAmong(player.bookmarks, 1));
    keys.bind(["["], "[", "Previous bookmark", () => player.stepAmong(player.bookmarks, -1));
    presenter(find(root, ".transport"), keys);
  }
}

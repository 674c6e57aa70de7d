/** The Explore page: a stage, its controls, its dialogs, and the address that holds its run. */

import { Controls } from "./controls.js";
import { dashboardStage, setProps } from "./dashboard_stage.js";
import { find } from "./dom.js";

/** @import { ControlId } from "./controls.js" */
/** @import { Player } from "./player.js" */

const POSITION_UNIT = 0.01;
const ADDRESS_SECONDS = 1; // browsers limit how often a page may rewrite its address

/** The run on screen, with all that a reload should bring back. @param {Player} player */
function fullAddress(player) {
  const reach = player.reach > player.step ? `&steps=${player.reach}` : "";
  return player.address() + reach + (player.bookmarks.length ? `&bookmarks=${player.bookmarks}` : "");
}

/** @param {Player} player */
function keepAddress(player) {
  let waiting = false;
  const write = () => player.heading && history.replaceState(null, "", `?${fullAddress(player)}`);
  const soon = () => setTimeout(() => ((waiting = false), write()), 1000 * ADDRESS_SECONDS);
  addEventListener("beforeunload", write);
  player.views.push({
    reset: () => waiting && player.playing || write(),
    update: () => waiting || ((waiting = true), soon()),
  });
}

/** @param {ControlId[]} ids */
export async function explore(ids) {
  const stage = await dashboardStage();
  const { player } = stage;
  const controls = new Controls(player, find(document, ".workbench"), ids);
  // The controls go first, as they may take over a message from the banner.
  player.views.unshift(controls);
  keepAddress(player);

  // An address that cannot be opened leaves its reason on screen, over the opening preset.
  let fallenBack = false;
  player.views.push({
    update() {
      const { trouble } = player;
      if (player.heading || trouble?.kind !== "refused" || fallenBack) return;
      fallenBack = true;
      player.open("");
      player.trouble = { ...trouble, message: `This address could not be opened. ${trouble.message}` };
      player.notify();
    },
  });
  player.open(location.search.slice(1));

  return {
    player,
    controls,
    /** @param {string} name */
    showDialog(name) {
      if (player.playing) player.pause();
      const flat = stage.networks[0].glide.positions;
      const positions = Array.from({ length: player.panes[0]?.nodes ?? 0 }, (_, node) =>
        [flat[2 * node], flat[2 * node + 1]].map((value) => Math.round(value) * POSITION_UNIT),
      );
      const address = player.heading ? fullAddress(player) : "";
      setProps("on-screen", { data: { address, positions: positions.length ? positions : null } });
      setProps(`${name}-dialog`, { opened: true });
    },
    /** @param {{address?: string, edit?: Record<string, unknown>}} wish */
    openRun({ address, edit }) {
      player.playing = false;
      if (edit) player.edit(edit);
      else player.open(address ?? "");
    },
  };
}

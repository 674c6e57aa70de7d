/** Starts the player in a file made by components/takeaway.py. */

import { find } from "./dom.js";
import { RecordedSource } from "./recorded_source.js";
import { Stage } from "./stage.js";

const dark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.dataset.mantineColorScheme = dark ? "dark" : "light";

const packed = Uint8Array.from(atob(find(document, "#frames").textContent ?? ""), (byte) => byte.charCodeAt(0));
/** @type {import("./types").Frame[]} */
const frames = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();

const root = find(document, ".workbench");
const stage = new Stage(root, new RecordedSource(frames), { steps: frames.map(({ step }) => step) });
stage.player.open(`bookmarks=${root.dataset.bookmarks}`);

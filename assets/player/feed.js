/** The frames ahead of the playhead: ordered from a source, fetched when needed, and ordered again if lost. */

import { pause } from "./dom.js";

/** @import { Chunk, Frame, FrameSource, Order, Trouble } from "./types" */

const RETRY_SECONDS = { offline: 1, full: 5 };

/**
 * @typedef {object} Listener
 * @property {(frames: Frame[]) => void} arrived  The step ordered is there, as these frames.
 * @property {(trouble: Trouble) => void} stopped  It will not come, or will not go on.
 * @property {(status: string) => void} status  Why it takes a while; empty when all is well.
 * @property {() => void} filled  There are more frames.
 * @property {() => boolean} hungry
 * @property {(step: number | undefined) => Order} resumption  From this step, or the one on screen.
 */

export class Feed {
  /** @type {Frame[]} */
  frames = [];
  finished = false;
  #abort = new AbortController();
  #wake = () => {};

  /** @param {FrameSource} source @param {Order} order @param {Listener} listener */
  constructor(source, order, listener) {
    this.source = source;
    this.listener = listener;
    this.#run(order);
  }

  close() {
    this.#abort.abort();
    this.#wake();
  }

  /** Tell the feed that frames have been taken. */
  nudge() {
    if (this.listener.hungry()) this.#wake();
  }

  /** @param {Order} order */
  async #run(order) {
    const { signal } = this.#abort;
    let arrived = false;
    while (!signal.aborted) {
      /** @type {Chunk} */
      let chunk = {};
      for await (chunk of this.source.stream(order, signal)) {
        if (signal.aborted) return;
        if (chunk.status) this.listener.status(chunk.status);
        if (!chunk.frames) continue;
        this.listener.status("");
        this.finished = chunk.finished ?? false;
        this.frames.push(...chunk.frames);
        if (arrived) this.listener.filled();
        else this.listener.arrived(this.frames.splice(0, chunk.leading ?? 1));
        arrived = true;
        if (this.finished) return;
        if (!this.listener.hungry()) await new Promise((resolve) => (this.#wake = () => resolve(null)));
        if (signal.aborted) return;
      }
      if (signal.aborted) return;
      const { error } = chunk;
      if (error?.kind === "refused" || error?.kind === "failed") return this.listener.stopped(error);
      if (error) this.listener.status(error.message);
      await pause(error ? RETRY_SECONDS[error.kind] : arrived ? 0 : 0.2);
      if (arrived) order = this.listener.resumption(this.frames.at(-1)?.step);
    }
  }
}

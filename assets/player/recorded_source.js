/** Frames that came with the page: a key frame, and every change after it. */

/** @import { Chunk, Frame, Order } from "./types" */

export class RecordedSource {
  /** @param {Frame[]} frames */
  constructor(frames) {
    this.frames = frames;
  }

  /** @param {Order} order @returns {AsyncGenerator<Chunk>} */
  async *stream(order) {
    const step = Number(new URLSearchParams(order.address).get("step"));
    const reached = order.toEvent
      ? this.frames.findIndex((frame) => frame.event && frame.step > step)
      : this.frames.findLastIndex((frame) => frame.step <= step);
    yield { frames: this.frames, leading: reached + 1 || this.frames.length, finished: true };
  }
}

/** Frames from the server: an order starts a background callback, whose chunks are pulled by cursor. */

/** @import { Chunk, Order } from "./types" */

const TIMEOUT_MILLISECONDS = 15_000;

export class LiveSource {
  /** @param {string} framesUrl @param {(order: Order & {stream: string}) => void} place */
  constructor(framesUrl, place) {
    this.framesUrl = framesUrl;
    this.place = place;
  }

  /** @param {Order} order @param {AbortSignal} signal @returns {AsyncGenerator<Chunk>} */
  async *stream(order, signal) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const stream = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    this.place({ ...order, stream });
    for (let cursor = 0; !signal.aborted; ) {
      const chunk = await this.#pull(`${stream}/${cursor}`);
      yield chunk;
      if (chunk.gone || chunk.error) return;
      if (chunk.frames || chunk.status) cursor++;
    }
  }

  /** @param {string} place @returns {Promise<Chunk>} */
  async #pull(place) {
    try {
      const response = await fetch(this.framesUrl + place, { signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS) });
      if (response.ok) return await response.json();
    } catch {
      // The same as a proxy's error page.
    }
    return { error: { kind: "offline", message: "The server does not answer. Reconnecting …" } };
  }
}

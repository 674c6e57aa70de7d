/** Plays a source's frames to some views, at the screen's own rate. */

import { Feed } from "./feed.js";
import { PaneState } from "./pane_state.js";

/** @import { Beat, Frame, FrameSource, Heading, Order, Trouble, Values, View } from "./types" */

const FLAT_OUT_FRAME_SECONDS = 1 / 30;
const BUFFER_SECONDS = 0.7;
const TOLD_UP_TO = 5; // steps a second
const ACTED_OUT_UP_TO = 0.5;
const HURRY_MILLISECONDS = 120; // for which drawing gives way to an order
const PATIENCE_MILLISECONDS = 300; // after which an order gives way to a later one

/** A list of steps in an address, which anybody may have typed. @param {string} address @param {string} name */
function stepsIn(address, name) {
  const steps = new URLSearchParams(address).get(name)?.match(/\d{1,12}/g) ?? [];
  return steps.slice(0, 100).map(Number).sort((a, b) => a - b);
}

export class Player {
  /** @type {Heading | null} */
  heading = null;
  /** @type {PaneState[]} */
  panes = [];
  step = 0;
  /** The furthest step seen in this run. */
  reach = 0;
  speed = 1;
  playing = false;
  /** Whether the latest frame was exactly one step on from the one before. */
  stepped = false;
  status = "";
  /** @type {Trouble | null} */
  trouble = null;
  /** @type {number[]} */
  bookmarks = [];
  /** @type {View[]} */
  views = [];

  /** @type {Feed | null} */
  #feed = null;
  /** An order that has not arrived yet. The playhead waits for it. @type {{feed: Feed, order: Order, at: number} | null} */
  #awaited = null;
  /** @type {(() => Order) | null} */
  #deferred = null;
  /** @type {number | null} */
  #goal = null;
  /** @type {Order | null} */
  #failed = null;
  #until = Infinity;
  #clock = 0;
  #drawn = 0;
  #scheduled = false;

  /** @param {FrameSource} source */
  constructor(source) {
    this.source = source;
  }

  get busy() {
    return this.#awaited !== null;
  }

  get finished() {
    return this.step === this.heading?.lastStep;
  }

  /** Whether a viewer can follow single steps. */
  get slow() {
    return !this.playing || this.speed <= TOLD_UP_TO;
  }

  /** The end of the timeline, which doubles whenever the run gets there. */
  get horizon() {
    const length = Math.max(this.heading?.length ?? 1, 1);
    return this.heading?.lastStep ?? length * 2 ** Math.max(0, Math.ceil(Math.log2(this.reach / length)));
  }

  /** The parameters that take the run on from the step on screen. @returns {Values} */
  get values() {
    const made = this.heading?.changes.filter(({ step }) => step <= this.step) ?? [];
    return { ...this.heading?.values, ...Object.fromEntries(made.map(({ name, value }) => [name, value])) };
  }

  /** What to tell of a pane now. At the slowest speeds, the coming step is acted out first. @param {number} pane @returns {Beat} */
  beat(pane) {
    const next = this.#feed?.frames[0];
    const coming = this.playing && this.speed <= ACTED_OUT_UP_TO ? next?.panes[pane]?.beats : undefined;
    const part = Math.floor(this.#clock * this.speed * (coming?.length ?? 0));
    const { beat, summary } = this.panes[pane];
    return coming?.slice(0, -1)[Math.min(part, coming.length - 1) - 1] ?? (this.slow ? beat : (summary ?? beat));
  }

  address(step = this.step) {
    return `${this.heading?.address}&speed=${this.speed === Infinity ? "max" : this.speed}&step=${step}`;
  }

  /** Show another run, paused. @param {string} address */
  open(address) {
    this.playing = false;
    this.#order(() => ({ address, edit: {} }), true);
  }

  /** Forget a refusal. */
  dismiss() {
    this.trouble = null;
    this.notify();
  }

  /** After a failure. */
  retry() {
    if (this.heading) this.seek(this.step);
    else if (this.#failed) this.open(this.#failed.address);
  }

  /** Change the run at the step on screen. @param {Record<string, unknown>} edit */
  edit(edit) {
    if (this.heading) this.#order(() => ({ ...this.#orderAt(this.step), edit }), true);
  }

  /** @param {number} step */
  seek(step) {
    if (!this.heading) return;
    const goal = (this.#goal = Math.max(0, Math.min(step, this.heading.lastStep ?? Infinity)));
    this.#order(() => this.#orderAt(goal));
  }

  /** Pause at a step. @param {number} step */
  stepTo(step) {
    this.playing = false;
    this.seek(step);
  }

  /** @param {number} steps */
  stepBy(steps) {
    this.stepTo((this.#goal ?? this.step) + steps);
  }

  /** Pause at the next of these steps, or the previous. @param {number[]} steps @param {1 | -1} direction */
  stepAmong(steps, direction) {
    const from = this.#goal ?? this.step;
    const goal = direction > 0 ? steps.find((step) => step > from) : (steps.findLast((step) => step < from) ?? 0);
    if (goal !== undefined) this.stepTo(goal);
  }

  toEvent() {
    if (!this.heading) return;
    this.playing = false;
    this.#order(() => ({ ...this.#orderAt(this.step), settle: true, toEvent: true }));
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#until = Infinity;
    this.seek(this.#goal ?? this.step);
  }

  /** @param {number} until  A step at which to pause. */
  play(until = Infinity) {
    this.playing = true;
    this.#until = until;
    if (this.finished) this.seek(0);
    else if (!this.#feed && !this.busy) this.seek(this.step);
    // The first step need not be waited for.
    this.#clock = this.speed > ACTED_OUT_UP_TO ? 1 / this.speed : 0.25 / this.speed;
    this.notify();
  }

  pause() {
    this.playing = false;
    // Not every frame is told and charted, so ask for this one in full.
    if (!this.busy && this.speed > TOLD_UP_TO) this.seek(this.step);
    this.notify();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  toggleBookmark() {
    const others = this.bookmarks.filter((step) => step !== this.step);
    this.bookmarks = others.length < this.bookmarks.length ? others : [...others, this.step].sort((a, b) => a - b);
    this.notify();
  }

  /** Let the views catch up with the player's state. */
  notify() {
    for (const view of this.views) view.update?.();
    this.redraw();
  }

  redraw() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    this.#drawn ||= performance.now();
    requestAnimationFrame((now) => this.#tick(now));
  }

  /** @param {number} step @returns {Order} */
  #orderAt(step) {
    const positions = this.panes.map((pane) => Array.from(pane.targets, Math.round));
    const distance = Math.abs(step - this.step);
    return { address: this.address(step), positions, settle: distance > 1, tell: distance === 1 };
  }

  /**
   * Only one order is under way. A later one waits, unless that takes long; an edit is never dropped for a seek.
   * @param {() => Order} make  Called when its turn comes, with the state as it is then.
   */
  #order(make, isEdit = false) {
    const awaited = this.#awaited;
    const overdue = awaited && performance.now() - awaited.at > PATIENCE_MILLISECONDS;
    if (awaited && !(overdue && (isEdit || !awaited.order.edit))) {
      this.#deferred = make;
      setTimeout(() => this.#deferred === make && this.#order(make, isEdit), PATIENCE_MILLISECONDS);
      return;
    }
    this.#deferred = this.trouble = null;
    awaited?.feed.close();
    this.#feed?.close();
    this.#feed = null;
    const order = make();
    /** @type {Feed} */
    const feed = new Feed(this.source, order, {
      arrived: (frames) => this.#arrive(feed, order, frames),
      stopped: (trouble) => this.#stop(order, trouble),
      status: (status) => status !== this.status && ((this.status = status), this.notify()),
      filled: () => this.redraw(),
      hungry: () => this.#secondsTo(feed.frames.at(-1), feed.frames.length) - this.#clock < BUFFER_SECONDS,
      resumption: (step) => ({ ...this.#orderAt(step ?? this.step), settle: false }),
    });
    this.#awaited = { feed, order, at: performance.now() };
    this.notify();
  }

  /** @param {Feed} feed @param {Order} order @param {Frame[]} frames */
  #arrive(feed, order, frames) {
    const [before, stepBefore, speedWanted] = [this.panes, this.step, this.speed];
    const sameRun = frames[0].heading?.address === this.heading?.address;
    this.#feed = feed;
    this.#awaited = null;
    this.#clock = 0;
    for (const frame of frames) this.#apply(frame);
    this.stepped = sameRun && this.step === stepBefore + 1;
    if (this.stepped) this.panes.forEach((pane, index) => pane.compareWith(before[index]));
    this.speed = order.edit ? (this.heading?.speed ?? Infinity) : speedWanted;
    if (!order.positions) {
      this.bookmarks = stepsIn(order.address, "bookmarks");
      this.reach = Math.max(this.step, ...this.bookmarks, ...stepsIn(order.address, "steps"));
    } else if (!sameRun && !order.edit?.colour) {
      this.bookmarks = this.bookmarks.filter((step) => step < this.step);
      this.reach = this.step;
    }
    for (const view of this.views) view.reset?.();
    this.#carryOn();
  }

  /** A refused edit leaves the run on screen as it was. @param {Order} order @param {Trouble} trouble */
  #stop(order, trouble) {
    const wasAwaited = this.#awaited?.order === order;
    this.#awaited = this.#feed = null;
    this.#failed = order;
    this.status = "";
    if (wasAwaited && order.edit && this.heading && this.playing) this.seek(this.step);
    else this.playing = false;
    this.trouble = trouble;
    this.#carryOn();
  }

  #carryOn() {
    if (this.#deferred && !this.busy) this.#order(this.#deferred);
    else this.#goal = null;
    this.notify();
  }

  /** @param {Frame} frame */
  #apply(frame) {
    if (frame.heading) {
      this.heading = frame.heading;
      this.panes = frame.heading.panes.map((heading) => new PaneState(heading));
    }
    frame.panes.forEach((update, index) => this.panes[index].apply(update));
    this.stepped = frame.step === this.step + 1;
    this.step = frame.step;
    this.reach = Math.max(this.reach, this.step);
  }

  /** @param {Frame | undefined} frame @param {number} count  How many frames ahead it is. */
  #secondsTo(frame, count = 1) {
    if (!frame) return 0;
    return this.speed === Infinity ? count * FLAT_OUT_FRAME_SECONDS : (frame.step - this.step) / this.speed;
  }

  /** @param {number} seconds @param {Feed} feed */
  #advance(seconds, feed) {
    this.#clock += seconds;
    const before = this.step;
    while (feed.frames.length && this.#secondsTo(feed.frames[0]) <= this.#clock) {
      if (feed.frames[0].step > this.#until) return this.stepTo(this.#until);
      const [frame] = feed.frames.splice(0, 1);
      this.#clock -= this.#secondsTo(frame);
      this.#apply(frame);
      if (frame.heading) for (const view of this.views) view.reset?.();
    }
    if (this.step === this.#until) return this.pause();
    // Time spent waiting for frames is not made up for in a rush.
    if (!feed.frames.length) this.#clock = Math.min(this.#clock, Math.max(1 / this.speed, 0.02));
    if (feed.finished && !feed.frames.length) this.playing = false;
    feed.nudge();
    if (this.step !== before || !this.playing || this.speed <= ACTED_OUT_UP_TO) this.notify();
  }

  /** @param {number} now */
  #tick(now) {
    // A long gap is a hidden tab or a sleeping laptop, not time to be played.
    const seconds = Math.min(Math.max(now - this.#drawn, 0) / 1000, 0.25);
    if (this.playing && this.#feed) this.#advance(seconds, this.#feed);
    // An order takes several turns of the event loop, each of which would wait for a frame to be painted.
    const hurried = this.playing && this.#awaited && now - this.#awaited.at < HURRY_MILLISECONDS;
    const more = hurried || this.views.filter((view) => view.draw?.(seconds)).length > 0;
    this.#scheduled = false;
    this.#drawn = more || this.playing ? now : 0;
    if (this.#drawn) this.redraw();
  }
}

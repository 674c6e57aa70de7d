/** The lessons' pages in turn: each sets the stage, asks for a prediction, and lets the model answer. */

import { dashboardStage } from "./dashboard_stage.js";
import { find } from "./dom.js";
import { LessonCard, LETTERS } from "./lesson_card.js";

/** @import { Lesson, LessonPage, Phase } from "./lesson_card.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Heading } from "./types" */

/** As `components/lessons/rehearsal.py` works it out. @param {LessonPage} page @param {Heading} heading */
function lastStep({ until: { step, round } }, { stops, lastStep: end }) {
  return Math.min(step ?? (round ? stops.slice(0, round).at(-1) : end) ?? 0, end ?? Infinity);
}

class Course {
  #place = 0;
  /** @type {Phase} */
  #phase = "asking";
  /** Where the page's run opens and where it has answered, once it has arrived. @type {{from: number, to: number} | null} */
  #span = null;

  /** @param {Stage} stage @param {HTMLElement} host */
  constructor(stage, host) {
    this.stage = stage;
    this.player = stage.player;
    this.host = host;
    /** @type {Lesson[]} */
    const lessons = JSON.parse(host.dataset.lessons ?? "");
    this.pages = lessons.flatMap((lesson) => lesson.pages.map((page) => ({ lesson, page })));
    this.card = new LessonCard(host, {
      back: () => this.back(),
      on: () => (this.#phase === "answered" && !this.#next ? location.assign(host.dataset.list ?? "") : this.on()),
      predict: (choice) => this.predict(choice),
    });
  }

  get #page() {
    return this.pages[this.#place].page;
  }

  get #next() {
    return this.pages.at(this.#place + 1);
  }

  /** Predictions outlast a reload, but not a change of the question. @param {LessonPage} page */
  #key({ address, question, choices }) {
    return JSON.stringify([address, question, choices]);
  }

  /** @param {LessonPage} page */
  #predicted(page) {
    const stored = sessionStorage.getItem(this.#key(page));
    return stored === null ? undefined : Number(stored);
  }

  /** @param {URLSearchParams} address */
  start(address) {
    const places = [...this.pages.keys()].filter((place) => this.pages[place].lesson.name === address.get("lesson"));
    this.#turnTo(places[Number(address.get("page")) - 1] ?? places[0]);
  }

  /** @param {number} place */
  #turnTo(place) {
    const { lesson, page } = this.pages[place];
    [this.#place, this.#span] = [place, null];
    history.replaceState(null, "", `?${new URLSearchParams({ lesson: lesson.name, page: `${lesson.pages.indexOf(page) + 1}` })}`);
    this.card.open(lesson, page);
    this.#enter("asking");
    this.player.open(page.address);
  }

  /** @param {Phase} phase */
  #enter(phase) {
    this.#phase = phase;
    const { lesson, page } = this.pages[this.#place];
    const last = this.#next?.lesson !== lesson;
    const tried = lesson.pages.filter((each) => this.#predicted(each) !== undefined);
    const right = tried.filter((each) => this.#predicted(each) === each.right);
    this.card.show({
      phase,
      predicted: this.#predicted(page),
      first: this.#place === 0,
      onward: !this.#next ? "All lessons" : last ? "Next lesson" : "Next page",
      score: last && tried.length ? `You foresaw ${right.length} of ${tried.length}.` : "",
      address: phase === "answered" ? this.player.address(this.#span?.to) : page.address,
    });
    // No peeking before the prediction.
    for (const part of document.querySelectorAll(".transport :is(.timeline, .buttons)")) {
      part.toggleAttribute("inert", phase === "asking");
    }
  }

  /** @param {number} choice */
  predict(choice) {
    if (this.#phase !== "asking" || choice >= this.#page.choices.length) return;
    sessionStorage.setItem(this.#key(this.#page), String(choice));
    this.#enter("asking");
  }

  /** A clicker needs no prediction: the room has shown its hands. */
  on() {
    if (this.#phase === "asking") {
      this.#enter("running");
      if (this.#span) this.player.play(this.#span.to);
    } else if (this.#phase === "running") {
      if (this.#span) this.player.stepTo(this.#span.to);
      else if (this.player.trouble && this.#next) this.#turnTo(this.#place + 1);
    } else if (this.#next) this.#turnTo(this.#place + 1);
  }

  back() {
    this.#turnTo(this.#phase === "asking" ? Math.max(this.#place - 1, 0) : this.#place);
  }

  toggle() {
    if (this.#phase === "asking") this.on();
    else if (this.#phase === "running" && this.#span && !this.player.playing) this.player.play(this.#span.to);
    else this.player.toggle();
  }

  /** A key frame has come. With no order left under way, it is this page's. */
  reset() {
    queueMicrotask(() => {
      const { player } = this;
      if (!player.heading || (player.busy && !this.#span)) return;
      const opening = !this.#span;
      this.#span ??= { from: player.step, to: lastStep(this.#page, player.heading) };
      // The timeline and the charts end where the page does.
      player.heading.length = this.#span.to;
      if (!opening) return player.notify();
      const offered = [...document.querySelectorAll(".chart-row")].map((row) => row.getAttribute("data-chart"));
      this.stage.charts.choose(offered.find((name) => name === this.#page.chart) ?? offered[0] ?? "");
      if (this.#phase === "running") player.play(this.#span.to);
      else player.notify();
    });
  }

  update() {
    const { player } = this;
    if (!this.#span || this.#phase === "answered") return;
    if (player.step >= this.#span.to) {
      this.#enter("answered");
      if (player.step > this.#span.to) player.stepTo(this.#span.to);
      else if (player.playing) player.pause();
    } else if (this.#phase === "asking" && player.step > this.#span.from) this.#enter("running");
  }
}

export async function lesson() {
  const stage = await dashboardStage();
  const { keys, player } = stage;
  const course = new Course(stage, find(document, ".lesson"));
  player.views.push(course);
  keys.bind([" "], "Space", "Play or pause", () => course.toggle());
  keys.bind(["ArrowRight", "PageDown"], "→ or Page Down", "Run the model, skip to its answer, next page", () => course.on());
  keys.bind(["ArrowLeft", "PageUp"], "← or Page Up", "Back to the question, previous page", () => course.back());
  LETTERS.forEach((_, choice) =>
    keys.bind([`${choice + 1}`], choice ? `${choice + 1}` : "1, 2, 3 …", choice ? "" : "Predict A, B, C …", () => course.predict(choice)),
  );
  course.start(new URLSearchParams(location.search));
}

/** A lesson's page on screen: its text, the predictions to choose from, the answer, and the way on. */

import { element, iconButton, setText } from "./dom.js";

/**
 * `text`, `question`, `choices` and `answer` are HTML that the server made from Markdown.
 * @typedef {object} LessonPage
 * @property {string} title
 * @property {string} text
 * @property {string} question
 * @property {string[]} choices
 * @property {number} right
 * @property {string} answer
 * @property {string} address
 * @property {{step: number | null, round: number | null}} until  With neither, the run's end.
 * @property {string | null} chart
 */
/** @typedef {{name: string, title: string, pages: LessonPage[]}} Lesson */
/** @typedef {"asking" | "running" | "answered"} Phase */

export const LETTERS = [..."ABCDEF"];

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {Record<string, string>} attributes @param {string} html */
function rendered(tag, attributes, html) {
  return Object.assign(element(tag, attributes), { innerHTML: html });
}

export class LessonCard {
  /** @type {HTMLButtonElement[]} */
  #choices = [];
  /** @type {LessonPage | null} */
  #page = null;
  /** @type {Phase | null} */
  #phase = null;

  /** @param {HTMLElement} host @param {{back: () => void, on: () => void, predict: (choice: number) => void}} actions */
  constructor(host, actions) {
    this.host = host;
    this.actions = actions;
    this.title = element("h1");
    this.count = element("span");
    this.body = element("div", { class: "lesson-body", tabindex: 0, role: "group", "aria-label": "This page" });
    this.answer = element("div", { class: "answer", role: "status" });
    this.spoken = element("div", { class: "unseen", role: "status" });
    this.explore = element("a", {}, "Open in Explore");
    this.back = element("button", { type: "button", class: "button" }, "Back");
    this.on = element("button", { type: "button", class: "button primary", id: "lesson-on" });
    this.back.addEventListener("click", actions.back);
    this.on.addEventListener("click", () => this.on.ariaDisabled === "true" || actions.on());
    const leave = iconButton("close", "All lessons", () => location.assign(host.dataset.list ?? ""));
    host.append(
      element("header", {}, this.title, this.count, leave),
      this.body,
      element("footer", {}, this.back, this.explore, this.on),
      this.spoken,
    );
  }

  /** @param {Lesson} lesson @param {LessonPage} page */
  open(lesson, page) {
    [this.#page, this.#phase] = [page, null];
    setText(this.title, lesson.title);
    setText(this.count, `${lesson.pages.indexOf(page) + 1} of ${lesson.pages.length}`);
    setText(this.spoken, `Page ${this.count.textContent}: ${page.title}`);
    this.#choices = page.choices.map((html, choice) => {
      const button = element("button", { type: "button" }, element("b", {}, LETTERS[choice]), rendered("span", {}, html));
      button.addEventListener("click", () => this.actions.predict(choice));
      return button;
    });
    this.body.replaceChildren(
      element("h2", {}, page.title),
      rendered("div", { class: "setting" }, page.text),
      rendered("p", { class: "question", id: "lesson-question" }, page.question),
      element("div", { class: "choices", role: "group", "aria-labelledby": "lesson-question" }, ...this.#choices),
      this.answer,
    );
    this.body.scrollTop = 0;
  }

  /** @param {{phase: Phase, predicted: number | undefined, first: boolean, onward: string, score: string, address: string}} state */
  show({ phase, predicted, first, onward, score, address }) {
    const page = this.#page;
    if (!page) return;
    const waiting = phase === "asking" && predicted === undefined;
    setText(this.on, waiting ? "Predict first" : { asking: "Run the model", running: "Skip ahead", answered: onward }[phase]);
    this.on.ariaDisabled = String(waiting);
    this.back.disabled = first && phase === "asking";
    this.explore.href = `${this.host.dataset.explore}?${address}`;
    this.#choices.forEach((button, choice) => {
      button.ariaPressed = String(choice === predicted);
      button.ariaDisabled = String(phase !== "asking");
      button.classList.toggle("right", phase === "answered" && choice === page.right);
    });
    if (phase === this.#phase) return;
    this.#phase = this.host.dataset.phase = phase;
    this.answer.replaceChildren();
    if (phase !== "answered") return;
    const opening = predicted === undefined ? "The" : predicted === page.right ? "As you predicted, the" : `You predicted ${LETTERS[predicted]}. The`;
    const spelledOut = rendered("span", {}, `: ${page.choices[page.right]}`);
    this.answer.append(
      element("p", { class: "verdict" }, `${opening} model says ${LETTERS[page.right]}`, spelledOut, "."),
      rendered("div", {}, page.answer),
      element("p", { class: "muted" }, score),
    );
    // Where not all fits, the answer matters most, and its beginning more than its end.
    this.body.scrollTop = this.answer.offsetTop;
  }
}

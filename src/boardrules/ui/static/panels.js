// What is read beside the board: who plays, the cell that is pointed at, and the game so far.
import { button, h } from "./dom.js";

/** List the seats, each with its colour, its name in the game, who sits there, and its score. */
export function seatList({ snapshot, names }, colours) {
  const final = snapshot.outcome?.scores;
  const scores = snapshot.scores ?? (final?.some(Boolean) ? final : null);
  const unit = snapshot.wins ? "points" : "score";
  return snapshot.players.map((player, seat) =>
    h("li", { "aria-current": seat === snapshot.to_move && "true", style: colours[seat] && `--seat: ${colours[seat]}` },
      h("span", {}, h("b", {}, player), " ", names[seat]),
      scores && h("div", { class: "br-score" }, h("b", {}, String(scores[seat])), h("small", {}, unit))));
}

/** Tell of a cell: the move that ends on it, its card as a card, and its note. */
export function cellNote({ snapshot, cards }, cell, move, colours) {
  const card = Object.hasOwn(cards, cell) && cards[cell];
  const note = Object.hasOwn(snapshot.notes, cell) ? snapshot.notes[cell] : !move && `Cell ${cell}`;
  return [move && h("b", {}, move), card ? cardFace(card, colours[card.player]) : note && h("p", {}, note)];
}

function cardFace({ text, note, values, story }, colour) {
  return h("div", { class: "br-card", style: colour && `--seat: ${colour}` },
    h("h3", {}, text),
    values.length > 0 &&
      h("dl", {}, values.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)))),
    [note, story].map((line) => line && h("small", {}, line)));
}

/** The game so far. Each line leads to its position. */
export class Log {
  constructor(goTo) {
    this.goTo = goTo;
    this.element = h("ol", { class: "br-log", role: "log", tabindex: 0, "aria-label": "The game so far" });
  }

  /** Keep the lines that are still true, so that a screen reader reads only the new ones. */
  show(lines, { snapshot, log_steps: steps, version, viewer }) {
    const items = this.element.children;
    let same = 0;
    while (same < items.length && items[same].textContent === lines[same]) same++;
    // The lines after an earlier position stay, to lead forward again.
    const sameGame = this.shown === `${version} ${viewer}` && (same === lines.length || same === items.length);
    while (!sameGame && items.length > same) this.element.lastChild.remove();
    this.shown = `${version} ${viewer}`;
    for (let index = items.length; index < lines.length; index++) {
      const step = steps[index];
      this.element.append(h("li", { "data-step": step }, button(lines[index], () => this.goTo(step), { tabindex: -1 })));
    }
    for (const item of this.element.querySelectorAll("[aria-current]")) item.removeAttribute("aria-current");
    const current = [...this.element.querySelectorAll(`[data-step="${snapshot.step}"]`)];
    for (const item of current) item.setAttribute("aria-current", "step");
    if (current.length) requestAnimationFrame(() => this.reveal(current.at(-1)));
  }

  reveal({ offsetTop: top, offsetHeight: height }) {
    const { scrollTop, clientHeight } = this.element;
    this.element.scrollTop = Math.min(top, Math.max(scrollTop, top + height - clientHeight));
  }
}

/** The slider and the two buttons that step through the game. */
export class Steps {
  /** `goTo` takes a step, or a function from the step that is shown by then to another. */
  constructor(goTo) {
    const stepper = (text, label, by) =>
      button(text, () => goTo((step) => step + by), { "aria-label": label, "data-repeats": true });
    this.back = stepper("‹", "Step back", -1);
    this.forward = stepper("›", "Step forward", 1);
    this.slider = h("input", { type: "range", min: 0, "aria-label": "Position" });
    this.slider.addEventListener("change", () => goTo(this.slider.valueAsNumber));
    this.element = h("div", { class: "br-row br-steps" }, this.back, this.slider, this.forward);
  }

  show({ step, last_step }) {
    this.slider.max = last_step;
    this.slider.value = step;
    this.back.disabled = step === 0;
    this.forward.disabled = step === last_step;
  }
}

// The picture, made to answer the pointer and the keyboard. It knows cells only by their names.
import { fill, h, parseSvg } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MARKS = ["next", "last", "hinted", "refused", "asked"];
const MARGIN = 8;
const MOTION = { duration: 260, easing: "ease-out" };

export class Board {
  /** `onClick(name, byFinger)` is called for a chosen cell, and `onLook(name)` for one pointed at. */
  constructor(onClick, onLook) {
    this.cells = new Map(); // Like cards may share a name, so each name has a list of elements.
    this.colours = [];
    this.across = this.down = 0;
    this.frame = h("div", { class: "br-board" });
    this.legend = h("div", { class: "br-legend" });
    this.question = h("div", { class: "br-question", role: "group", hidden: true });
    this.element = h("div", { class: "br-main" }, this.frame, this.legend, this.question);
    const listen = (type, act) =>
      this.frame.addEventListener(type, (event) => {
        const name = event.target.closest("[data-cell]")?.dataset.cell;
        if (name !== undefined) act(name, event);
      });
    let under, byFinger;
    listen("pointermove", (name) => name !== under && onLook((under = name)));
    listen("pointerdown", (name, event) => (byFinger = event.pointerType === "touch"));
    listen("click", (name) => onClick(name, byFinger));
    listen("focusin", (name, event) => {
      this.makeCurrent(name);
      if (event.target.matches(":focus-visible")) onLook(name);
    });
    listen("keydown", (name, event) => {
      if (event.key in ARROWS) this.beside(event.target, ARROWS[event.key])?.focus();
      else if (event.key === "Enter" || event.key === " ") onClick(name, false);
      else return;
      event.preventDefault();
      event.stopPropagation(); // A notebook would take these keys for its own.
    });
    this.frame.addEventListener("scroll", () => this.placeQuestion());
  }

  /** Draw a snapshot. `badges` maps a cell to a few signs. With `moved`, its last move is new. */
  show(snapshot, badges, moved) {
    const hadFocus = this.frame.contains(document.activeElement);
    const stood = this.standing();
    this.snapshot = snapshot;
    this.question.hidden = true;
    this.element.classList.toggle("br-text", !snapshot.svg);
    this.cells.clear();
    if (!snapshot.svg) {
      fill(this.frame, snapshot.text && h("pre", { tabindex: 0 }, snapshot.text));
      fill(this.legend);
      return;
    }
    const svg = this.prepare(parseSvg(snapshot.svg));
    const legend = svg.querySelector("[data-legend]");
    legend?.remove();
    fill(this.legend, legend && legendEntries(legend));
    fill(this.frame, svg);
    this.fit(svg, Number(legend?.dataset.legend));
    this.mark();
    for (const [name, text] of badges) for (const cell of this.cells.get(name) ?? []) badge(cell, text);
    const first = snapshot.next[snapshot.next.length >> 1] ?? this.cells.keys().next().value;
    this.makeCurrent(this.cells.has(this.current) ? this.current : first);
    if (hadFocus) this.cell(this.current)?.focus({ preventScroll: true });
    if (moved) this.animate(stood);
    if (moved && this.zoomed) this.centre(snapshot.last.slice(-1), "unless in sight");
  }

  prepare(svg) {
    const { notes, next } = this.snapshot;
    this.colours = svg.dataset.colours?.split(" ") ?? [];
    svg.setAttribute("role", "group");
    svg.setAttribute("aria-label", "The board. Arrow keys move, and Enter chooses a cell.");
    svg.removeAttribute("style");
    svg.querySelector(":scope > rect").remove(); // The frame is the paper.
    svg.querySelectorAll("title").forEach((title) => title.remove()); // The note says the same.
    this.cells = Map.groupBy(svg.querySelectorAll("[data-cell]"), (cell) => cell.dataset.cell);
    for (const [name, cells] of this.cells) {
      for (const cell of cells) {
        cell.setAttribute("role", "button");
        cell.setAttribute("tabindex", -1);
        cell.setAttribute("aria-label", Object.hasOwn(notes, name) ? notes[name] : name);
      }
    }
    for (const name of next) this.cell(name)?.setAttribute("aria-description", "highlighted");
    return svg;
  }

  /** Crop the room that the legend had. The view grows to hold the picture, and keeps its size for the game. */
  fit(svg, legendTop) {
    const { width, height } = svg.viewBox.baseVal;
    const drawn = svg.getBBox(); // It is empty while the page is not shown.
    const across = drawn.width ? 2 * (MARGIN + Math.max(width / 2 - drawn.x, drawn.x + drawn.width - width / 2)) : width;
    const down = legendTop || height;
    if (!this.snapshot.last_step) this.across = this.down = 0;
    this.across = Math.max(this.across, across);
    this.down = Math.max(this.down, down);
    svg.setAttribute("viewBox", `${(width - this.across) / 2} ${(down - this.down) / 2} ${this.across} ${this.down}`);
    this.element.style.setProperty("--br-shape", this.across / this.down);
    this.element.style.setProperty("--br-natural", `${this.across}px`);
  }

  cell(name) {
    return this.cells.get(name)?.[0];
  }

  sizeOf(name) {
    return this.cell(name).getBoundingClientRect().width;
  }

  /** Mark the snapshot's next and last cells, and those that `more` gives for other marks. */
  mark(more = {}) {
    const marks = { next: this.snapshot.next, last: this.snapshot.last, ...more };
    // Where nearly every cell may be chosen, strong marks would hide the position.
    this.frame.classList.toggle("br-crowded", marks.next.length > Math.max(40, this.cells.size / 2));
    for (const mark of MARKS) {
      for (const cell of this.frame.querySelectorAll(`.br-${mark}`)) cell.classList.remove(`br-${mark}`);
      for (const cell of (marks[mark] ?? []).flatMap((name) => this.cells.get(name) ?? [])) {
        cell.classList.add(`br-${mark}`);
      }
    }
  }

  /** Offer some buttons at a cell, until the next snapshot. The cells `next` can be clicked instead. */
  ask(name, title, buttons, next = []) {
    const hadFocus = this.element.parentNode.contains(document.activeElement);
    this.asked = name;
    this.mark({ asked: [name], next });
    fill(this.question, title && h("b", {}, title), buttons).hidden = false;
    this.placeQuestion();
    if (hadFocus) buttons[0].focus({ preventScroll: true });
  }

  placeQuestion() {
    if (this.question.hidden) return;
    const [cell, room] = [this.cell(this.asked), this.element].map((each) => each.getBoundingClientRect());
    const { offsetWidth: width, offsetHeight: height, style } = this.question;
    const left = cell.x + cell.width / 2 - width / 2 - room.x;
    const above = cell.top - room.top - height - 6;
    style.left = `${Math.max(0, Math.min(left, room.width - width))}px`;
    style.top = `${above >= 0 ? above : cell.bottom - room.top + 6}px`;
  }

  /** Map each cell's name to the drawings of what stands on it. */
  standing() {
    return Map.groupBy(this.frame.querySelectorAll("[data-at]"), (drawing) => drawing.dataset.at);
  }

  /** Slide what has moved from where it stood, and fade in what is new. */
  animate(stood) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [stands, { last }] = [this.standing(), this.snapshot];
    const left = last.findLast((name) => stood.has(name) && !stands.has(name));
    const path = left ? last.slice(last.indexOf(left)).filter((name) => this.cells.has(name)) : [];
    const boxes = path.map((name) => this.cell(name).getBBox());
    const end = boxes.at(-1);
    const slide = boxes.map(({ x, y }) => ({ transform: `translate(${x - end.x}px, ${y - end.y}px)` }));
    const frames = slide.length > 1 ? slide : { opacity: [0, 1] };
    for (const drawing of stands.get(last.at(-1)) ?? []) drawing.animate(frames, MOTION);
  }

  get zoomed() {
    return this.frame.classList.contains("br-zoomed");
  }

  /** Enlarge the board around the play, or show it whole again. */
  toggleZoom(begun) {
    this.frame.classList.toggle("br-zoomed");
    const { last, next } = this.snapshot;
    this.centre([begun, last.slice(-1), next, [...this.cells.keys()]].find((names) => names.length));
    this.placeQuestion();
  }

  centre(names, unlessInSight = false) {
    const boxes = names.flatMap((name) => this.cell(name)?.getBoundingClientRect() ?? []);
    const frame = this.frame.getBoundingClientRect();
    const offset = (start, size) =>
      boxes.reduce((sum, box) => sum + box[start] + box[size] / 2, 0) / boxes.length - frame[start] - frame[size] / 2;
    const [x, y] = [offset("x", "width"), offset("y", "height")];
    const inSight = Math.abs(x) < 0.45 * frame.width && Math.abs(y) < 0.45 * frame.height;
    if (boxes.length && !(unlessInSight && inSight)) this.frame.scrollBy(x, y);
  }

  /** One cell at a time is a stop of the Tab key. */
  makeCurrent(name) {
    this.cell(this.current)?.setAttribute("tabindex", -1);
    this.cell((this.current = name))?.setAttribute("tabindex", 0);
  }

  /** Find the nearest cell in a direction, on a board of any shape. */
  beside(start, [right, down]) {
    const from = start.getBoundingClientRect();
    let best, least = Infinity;
    for (const cell of [...this.cells.values()].flat()) {
      const to = cell.getBoundingClientRect();
      const [x, y] = [to.x - from.x, to.y - from.y];
      const ahead = x * right + y * down;
      // Of two equally near cells, as on hexagons, opposite keys pick opposite ones.
      const aside = x * down - y * right;
      const cost = ahead + 2 * Math.abs(aside) + 0.01 * aside;
      if (ahead > 1 && cost < least) [best, least] = [cell, cost];
    }
    return best;
  }
}

/** Set a picture's legend as text of the page, which stays readable however small the board is. */
function legendEntries(legend) {
  const entries = [...legend.querySelectorAll('text[text-anchor="start"]')].map((words) => {
    const swatch = document.createElementNS(legend.namespaceURI, "svg");
    swatch.setAttribute("viewBox", "-52 -52 104 104");
    swatch.append(...words.previousElementSibling.children);
    words.remove();
    return h("span", {}, swatch, words.textContent);
  });
  const footnote = [...legend.querySelectorAll("text")].map((line) => line.textContent).join(" ");
  return [...entries, footnote && h("small", {}, footnote)];
}

function badge(cell, text) {
  const box = cell.getBBox();
  const label = document.createElementNS(cell.namespaceURI, "text");
  label.setAttribute("class", "br-badge");
  label.setAttribute("x", box.x + box.width / 2);
  label.setAttribute("y", box.y + box.height * 0.3);
  label.setAttribute("font-size", Math.min(box.width, box.height) * 0.3);
  label.textContent = text;
  cell.parentNode.append(label);
}

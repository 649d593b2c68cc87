// The picture, made to answer the pointer and the keyboard. It knows cells only by their names.
import { fill, h, parseSvg } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  /** `onClick(name)` is called for a chosen cell, and `onLook(name)` for one under the pointer. */
  constructor(onClick, onLook) {
    this.cells = new Map();
    this.current = null;
    this.element = h("div", { class: "br-board" });
    const listen = (type, act) =>
      this.element.addEventListener(type, (event) => {
        const name = event.target.closest("[data-cell]")?.dataset.cell;
        if (name !== undefined) act(name, event);
      });
    let under;
    listen("pointermove", (name) => name !== under && onLook((under = name)));
    listen("focusin", (name) => {
      this.makeCurrent(name);
      onLook(name);
    });
    listen("click", onClick);
    listen("keydown", (name, event) => {
      if (event.key in ARROWS) this.beside(name, ARROWS[event.key])?.focus();
      else if (event.key === "Enter" || event.key === " ") onClick(name);
      else return;
      event.preventDefault();
      event.stopPropagation(); // A notebook would take these keys for its own.
    });
  }

  /** Draw a snapshot. `marks` maps a class to names of cells, and `badges` a name to a few signs. */
  show(snapshot, marks, badges) {
    const hadFocus = this.element.contains(document.activeElement);
    this.cells.clear();
    if (!snapshot.svg) {
      fill(this.element, snapshot.text && h("pre", { tabindex: 0 }, snapshot.text));
      return;
    }
    const svg = parseSvg(snapshot.svg);
    svg.setAttribute("role", "group");
    svg.setAttribute("aria-label", "The board. Arrow keys move, and Enter chooses a cell.");
    svg.removeAttribute("style");
    svg.querySelectorAll("title").forEach((title) => title.remove()); // The note says the same.
    for (const cell of svg.querySelectorAll("[data-cell]")) {
      const name = cell.dataset.cell;
      this.cells.set(name, cell);
      cell.setAttribute("role", "button");
      cell.setAttribute("tabindex", -1);
      cell.setAttribute("aria-label", Object.hasOwn(snapshot.notes, name) ? snapshot.notes[name] : name);
    }
    for (const [mark, names] of Object.entries(marks)) {
      for (const name of names) this.cells.get(name)?.classList.add(`br-${mark}`);
    }
    for (const name of marks.next) this.cells.get(name)?.setAttribute("aria-description", "highlighted");
    // Where nearly every cell may be chosen, strong marks would hide the position.
    svg.classList.toggle("br-crowded", marks.next.length > Math.max(40, this.cells.size / 2));
    fill(this.element, svg);
    for (const [name, text] of badges) badge(this.cells.get(name), text);
    const first = marks.next[marks.next.length >> 1] ?? this.cells.keys().next().value;
    this.makeCurrent(this.cells.has(this.current) ? this.current : first);
    if (hadFocus) this.cells.get(this.current)?.focus({ preventScroll: true });
  }

  /** One cell at a time is a stop of the Tab key. */
  makeCurrent(name) {
    this.cells.get(this.current)?.setAttribute("tabindex", -1);
    this.cells.get((this.current = name))?.setAttribute("tabindex", 0);
  }

  /** Find the nearest cell in a direction, on a board of any shape. */
  beside(name, [right, down]) {
    const from = this.cells.get(name).getBoundingClientRect();
    let best, least = Infinity;
    for (const cell of this.cells.values()) {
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

function badge(cell, text) {
  if (!cell) return;
  const box = cell.getBBox();
  const label = document.createElementNS(cell.namespaceURI, "text");
  label.setAttribute("class", "br-badge");
  label.setAttribute("x", box.x + box.width / 2);
  label.setAttribute("y", box.y + box.height * 0.25);
  label.setAttribute("font-size", box.height * 0.25);
  label.textContent = text;
  cell.parentNode.append(label);
}

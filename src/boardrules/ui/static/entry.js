// How a person enters a move: by its cells, by a button, or by typing it.
import { button, capital, h } from "./dom.js";

const FINGER = 28; // Pixels. A tap on a smaller cell may well have missed.

export class MoveEntry {
  constructor(session, board) {
    Object.assign(this, { session, board });
    this.nexts = []; // For each number of cells clicked so far, those that could come next.
    this.typed = h("input", { "aria-label": "Type a move", autocapitalize: "off", autocomplete: "off" });
    this.typing = h("form", { class: "br-row br-typing", onsubmit: (event) => this.submit(event) },
      this.typed, h("button", {}, "Play"));
  }

  /** The moves whose cells are just those that have been clicked. */
  get whole() {
    const { snapshot, begun } = this.session;
    return snapshot.moves.filter((move) => move.cells.length === begun.length);
  }

  /** The moves that one more click completes. */
  get within() {
    const { snapshot, begun } = this.session;
    return snapshot.moves.filter((move) => move.cells.length === begun.length + 1);
  }

  /** Follow a new snapshot, and return the buttons that go with it. */
  show() {
    const { snapshot, begun, reply } = this.session;
    const { whole } = this;
    this.nexts.splice(begun.length, Infinity, snapshot.next);
    for (const control of this.typing.elements) control.disabled = !snapshot.moves.length;
    this.typed.placeholder = `Type a move${snapshot.moves.length ? `: ${snapshot.moves[0].notation}` : ""}`;
    const mustChoose = begun.length > 0 && !snapshot.next.length;
    if (mustChoose) this.choose(whole);
    const stop = button("End the move here", () => this.choose(whole));
    const back = (text) => button(text, () => this.cancel(), { class: "br-back" });
    return [
      !mustChoose && (begun.length && whole.length > 1 ? stop : whole.map((move) => this.moveButton(move))),
      begun.length > 0 && back("Cancel"),
      !begun.length && reply.can_cancel && !this.session.inPast && back("Take it back"),
      snapshot.more && !snapshot.next.length && h("small", {}, "There are more moves: type one."),
    ].flat();
  }

  moveButton(move, text = moveLabel(move)) {
    const play = () => this.session.runAsSeen(() => this.play(move.notation));
    return button(text, play, { "data-move": move.notation });
  }

  /** Ask, on the board, which of the moves with the same cells is meant. */
  choose(moves) {
    const { reply, begun } = this.session;
    const leaves = (move, cell) => reply.leaves[move.notation][cell];
    const differs = (cell) => moves.some((move) => leaves(move, cell) !== leaves(moves[0], cell));
    const cell = Object.keys(reply.leaves[moves[0].notation] ?? {}).find(differs);
    const others = this.session.snapshot.next.length ? this.session.snapshot.next : this.nexts[begun.length - 1];
    const inFull = (move) => this.moveButton(move, move.label === move.notation ? `Play ${move.label}` : undefined);
    if (!cell) return this.board.ask(begun.at(-1), "", moves.map(inFull), others);
    const groups = Map.groupBy(moves, (move) => leaves(move, cell));
    this.board.ask(cell, `${cell} becomes`, [...groups].map(([words, group]) =>
      group.length === 1 ? this.moveButton(group[0], words) : button(words, () => this.choose(group))));
  }

  click(cell, byFinger) {
    const { session } = this;
    const { viewer } = session.reply;
    if (!session.snapshot.moves.length) return;
    session.run(() => {
      const { begun, snapshot, reply } = session;
      if (!snapshot.moves.length || reply.viewer !== viewer) return; // An earlier click ended the turn.
      const onward = snapshot.next.length > 0;
      if (snapshot.next.includes(cell)) return this.begin([...begun, cell], byFinger);
      const again = !onward && cell === begun.at(-1) && this.whole.length === 1;
      // A second tap confirms a move, but puts back a card that was perhaps only being read.
      if (again && !this.isReadable(cell)) return this.play(this.whole[0].notation);
      if (begun.includes(cell)) return session.send({ do: "show", begun: begun.slice(0, begun.lastIndexOf(cell)) });
      if (!begun.length && reply.can_cancel && cell === snapshot.last.at(-1)) return session.send({ do: "cancel" });
      const before = onward ? begun : begun.slice(0, -1);
      if (this.nexts[before.length].includes(cell)) return this.begin([...before, cell], byFinger);
      if (this.nexts[0].includes(cell)) return this.begin([cell], byFinger);
      if (byFinger && this.isReadable(cell)) return; // It was tapped to be read.
      return this.begin([...before, cell], byFinger);
    });
  }

  /** Play the move that these cells make, or show how it goes on, or why it cannot. */
  async begin(begun, byFinger) {
    const reply = await this.session.request({ do: "show", begun });
    const { moves, next, refusal } = reply.snapshot;
    const cell = begun.at(-1);
    if (reply.version !== this.session.reply.version) return this.session.refresh(); // The click came too late.
    if (refusal) throw Object.assign(new Error(refusal.message), { violation: refusal, cell });
    // A finger cannot point without pressing, so where there is something to read, it is asked again.
    const unsure = byFinger && (this.isReadable(cell) || moves[0].badge || this.board.sizeOf(cell) < FINGER);
    if (moves.length === 1 && !next.length && !unsure) await this.play(moves[0].notation);
    else await this.session.accept(reply, begun);
  }

  /** Tell whether a cell holds a card, or is a thing in an area such as a hand. */
  isReadable(cell) {
    return Object.hasOwn(this.session.reply.cards, cell) || Boolean(this.board.cell(cell).closest("[data-area]"));
  }

  /** Drop the cells clicked so far, or else the first part of this turn. */
  cancel() {
    const { session } = this;
    if (session.begun.length) session.run(() => session.send({ do: "show" }));
    else if (session.reply.can_cancel && !session.inPast) session.runAsSeen(() => session.send({ do: "cancel" }));
  }

  play(move) {
    return this.session.send({ do: "play", move });
  }

  submit(event) {
    event.preventDefault();
    const move = this.typed.value;
    this.session.runAsSeen(async () => {
      await this.play(move);
      this.typed.value = "";
    });
  }
}

export function moveLabel({ label, notation }) {
  return label === notation && !/^[a-z]{2,}$/.test(label) ? label : capital(label);
}

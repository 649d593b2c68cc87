// The screen of a game in progress. All that it shows comes from the last reply of the host.
import { Board } from "./board.js";
import { button, capital, download, fill, h, paragraphs } from "./dom.js";

const PAUSE = 300; // Milliseconds before a bot moves, so that each move can be seen.
const MOST_BUTTONS = 40;

export class TableScreen {
  /** `leave` opens the screen for a new game. Without it, this table is the only one. */
  constructor(ask, reply, leave) {
    this.ask = ask;
    this.flipped = false;
    this.queue = Promise.resolve();
    this.pending = 0;
    this.build(reply, leave);
    this.show(reply);
  }

  build(reply, leave) {
    const act = (request) => () => this.run(() => this.send(request));
    const step = (by) => () => this.run(() => this.goTo(this.snapshot.step + by));
    this.board = new Board((cell) => this.click(cell), (cell) => this.look(cell));
    this.status = h("h2", { class: "br-status", "aria-live": "polite", tabindex: -1 });
    this.seats = h("ul", { class: "br-players" });
    this.note = h("p", { class: "br-note" });
    this.message = h("p", { class: "br-message", role: "alert" });
    this.moves = h("div", { class: "br-moves", role: "group", "aria-label": "Moves" });
    this.log = h("ol", { class: "br-log", role: "log", tabindex: 0, "aria-label": "The game so far" });
    this.typed = h("input", { "aria-label": "Type a move", autocapitalize: "off", autocomplete: "off" });
    this.typing = h("form", { class: "br-row br-typing", onsubmit: (event) => this.submit(event) },
      this.typed, h("button", {}, "Play"));
    this.slider = h("input", { type: "range", min: 0, "aria-label": "Position" });
    this.slider.addEventListener("change", () => {
      const chosen = this.slider.valueAsNumber;
      this.run(() => this.goTo(chosen));
    });
    this.buttons = {
      undo: button("Undo", act({ do: "undo" })),
      hint: button("Hint", () => this.run(() => this.hint())),
      resign: this.twoStepButton("Resign", act({ do: "resign" }), () => true),
      flip: button("Flip", () => this.run(() => this.flip())),
      zoom: button("Zoom", () => this.zoom(), { "aria-pressed": "false" }),
      save: button("Save", () => this.run(() => this.save())),
      leave: leave && this.twoStepButton("New game", leave, () => this.unsaved()),
    };
    this.back = button("‹", step(-1), { "aria-label": "Step back" });
    this.forward = button("›", step(1), { "aria-label": "Step forward" });
    this.element = h("div", { class: "br-table", "aria-busy": "false", onkeydown: (event) => this.key(event) },
      h("header", {}, this.status, this.seats),
      h("div", { class: "br-main" }, this.board.element),
      h("div", { class: "br-side br-stack" },
        this.message, this.moves, this.note, this.log,
        h("div", { class: "br-tools" }, Object.values(this.buttons)),
        h("div", { class: "br-row br-steps" }, this.back, this.slider, this.forward),
        this.typing,
        reply.about && h("details", { class: "br-about" },
          h("summary", {}, `${reply.title}: how to play`), paragraphs(reply.about))));
  }

  /** A button that asks to be pressed again, if `isRisky()`. */
  twoStepButton(text, act, isRisky) {
    const element = button(text, () => {
      const sure = element.textContent !== text || !isRisky();
      fill(element, sure ? text : `${text}: sure?`);
      if (sure) act();
    }, { onblur: () => fill(element, text) });
    return element;
  }

  /** Do one thing at a time, in the order asked, and show why if it fails. */
  run(work) {
    clearTimeout(this.timer);
    this.element.ariaBusy = String(++this.pending > 0);
    this.queue = this.queue
      .then(work)
      .catch((error) => this.say(error.message, "error"))
      .then(() => {
        this.element.ariaBusy = String(--this.pending > 0);
        if (!this.pending) this.wakeBot();
      });
  }

  wakeBot() {
    if (!this.reply.waiting || this.inPast() || this.stalled) return;
    this.element.ariaBusy = "true";
    this.timer = setTimeout(() => this.element.isConnected && this.run(() => this.advance()), PAUSE);
  }

  async advance() {
    try {
      await this.send({ do: "advance" });
    } catch (error) {
      this.stalled = true;
      fill(this.moves, button("Try again", () => this.run(() => this.begin([]))));
      throw error;
    }
  }

  request(request) {
    const { table, viewer: seat } = this.reply;
    return this.ask({ table, seat, flipped: this.flipped, ...request });
  }

  async send(request) {
    this.show(await this.request(request), request.begun);
  }

  show(reply, begun = []) {
    const first = !this.reply;
    const hadFocus = this.element.contains(document.activeElement);
    const snapshot = (this.snapshot = reply.snapshot);
    [this.reply, this.begun, this.stalled] = [reply, begun, false];
    if (!begun.length) this.starts = snapshot.next;
    this.say(this.advice());
    this.draw();
    this.showPlayers();
    this.showMoves();
    this.showLog();
    const { undo, hint, resign, flip, zoom, save } = this.buttons;
    undo.disabled = !reply.can_undo;
    hint.disabled = this.typing.hidden = !snapshot.moves.length;
    resign.disabled = !snapshot.can_resign;
    flip.hidden = zoom.hidden = this.note.hidden = !snapshot.svg;
    save.title = reply.can_save ? "" : "This game has secrets, so it can be saved only at its end.";
    this.typed.placeholder = `Type a move: ${snapshot.moves[0]?.notation}`;
    Object.assign(this.slider, { max: snapshot.last_step }).value = snapshot.step;
    this.back.disabled = snapshot.step === 0;
    this.forward.disabled = !this.inPast();
    this.look(this.looking);
    const focused = document.activeElement;
    if (hadFocus && (!this.element.contains(focused) || focused.disabled)) this.refocus();
    if (first) this.wakeBot();
  }

  /** Keep the keyboard in the game when the button that had it is gone. */
  refocus() {
    const cell = this.snapshot.next.length > 0 && this.board.cells.get(this.board.current);
    (cell || this.moves.querySelector("button") || this.status).focus({ preventScroll: true });
  }

  advice() {
    const { handover, snapshot } = this.reply;
    if (this.inPast()) return `Position ${snapshot.step} of ${snapshot.last_step}.`;
    if (handover !== null) return `Pass the screen to ${snapshot.players[handover]}.`;
    if (snapshot.next.length) return `Choose ${this.begun.length ? "the next" : "a"} highlighted cell.`;
    return snapshot.moves.length ? "Choose a move." : "";
  }

  draw(marked = {}) {
    const { snapshot, begun } = this;
    // A share in the label of a move that one click completes, such as its odds, goes on the cell.
    const badges = snapshot.moves
      .filter((move) => move.cells.length === begun.length + 1)
      .map((move) => [move.cells.at(-1), shareIn(move.label)]);
    const marks = { next: snapshot.next, last: snapshot.last, ...marked };
    this.board.show(snapshot, marks, new Map(badges.filter(([, text]) => text)));
  }

  showPlayers() {
    const { snapshot, seats, waiting } = this.reply;
    const thinking = waiting && !this.inPast();
    fill(this.status, thinking ? `${snapshot.players[snapshot.to_move]} is thinking…` : snapshot.status);
    const person = seats.filter((seat) => seat === null).length === 1 ? "you" : "person";
    fill(this.seats, snapshot.players.map((name, seat) =>
      h("li", { "aria-current": seat === snapshot.to_move && "true" },
        h("b", {}, name), ` ${seats[seat] === null ? person : `${seats[seat]} bot`.trim()}`,
        snapshot.outcome && ` · score ${snapshot.outcome.scores[seat]}`)));
  }

  showMoves() {
    const { snapshot, begun } = this;
    const { handover } = this.reply;
    const all = begun.length > 0 && snapshot.moves.length <= MOST_BUTTONS;
    const offered = snapshot.moves.filter((move) => all || move.cells.length === begun.length);
    const sit = () => this.run(() => this.send({ do: "show", seat: handover }));
    fill(this.moves,
      offered.map((move) => button(capitalLabel(move), () => this.run(() => this.play(move.notation)),
        { "data-move": move.notation, class: move.cells.length > begun.length && "br-further" })),
      snapshot.more && !snapshot.next.length && h("small", {}, "There are more moves: type one below."),
      begun.length > 0 && button("Cancel", () => this.run(() => this.begin([]))),
      handover !== null && !this.inPast() &&
        button(`I am ${snapshot.players[handover]}`, sit, { class: "br-primary" }),
      this.inPast() && button("Back to the game", () => this.run(() => this.begin([]))));
  }

  /** Keep the lines that are still true, so that a screen reader reads only the new ones. */
  showLog() {
    const [lines, items] = [this.snapshot.log, this.log.children];
    let same = 0;
    while (same < items.length && items[same].textContent === lines[same]) same++;
    if (same === items.length && same === lines.length) return;
    while (items.length > same) this.log.lastChild.remove();
    for (const line of lines.slice(same)) this.log.append(h("li", {}, line));
    requestAnimationFrame(() => (this.log.scrollTop = this.log.scrollHeight));
  }

  look(cell) {
    const { notes, moves } = this.snapshot;
    this.looking = this.board.cells.has(cell) ? cell : undefined;
    if (this.looking === undefined) return fill(this.note, "Point at a cell, or tap it, to read about it.");
    const ending = moves.filter(({ cells }) => cells.length === this.begun.length + 1 && cells.at(-1) === cell);
    const label = ending.length === 1 && ending[0].label !== cell && capitalLabel(ending[0]);
    fill(this.note, label && h("b", {}, `${label}\n`), Object.hasOwn(notes, cell) ? notes[cell] : !label && cell);
  }

  click(cell) {
    this.look(cell);
    if (!this.snapshot.moves.length) return;
    this.run(() => {
      const { begun, starts, snapshot } = this;
      if (!snapshot.moves.length) return; // An earlier click has ended the turn.
      if (snapshot.next.includes(cell)) return this.begin([...begun, cell], true);
      if (begun.includes(cell)) return this.begin(begun.slice(0, begun.lastIndexOf(cell)));
      return this.begin(starts.includes(cell) ? [cell] : [...begun, cell], true);
    });
  }

  /** Show how a move goes on from these cells, or why it cannot. With `finish`, play a whole one. */
  async begin(begun, finish = false) {
    const reply = await this.request({ do: "show", begun });
    const { moves, next, refusal } = reply.snapshot;
    if (refusal) {
      this.draw({ refused: begun.slice(-1) });
      throw new Error(refusal.message + (refusal.rule ? ` (rule ${refusal.rule})` : ""));
    }
    if (finish && moves.length === 1 && !next.length) await this.play(moves[0].notation);
    else this.show(reply, begun);
  }

  play(move) {
    return this.send({ do: "play", move });
  }

  submit(event) {
    event.preventDefault();
    this.run(async () => {
      await this.play(this.typed.value);
      this.typed.value = "";
    });
  }

  key(event) {
    if (event.key === "Escape" && this.begun.length) this.run(() => this.begin([]));
  }

  goTo(step) {
    return this.send({ do: "show", step: Math.max(0, Math.min(step, this.snapshot.last_step)) });
  }

  flip() {
    this.flipped = !this.flipped;
    return this.send({ do: "show", begun: this.begun, step: this.snapshot.step });
  }

  zoom() {
    this.buttons.zoom.ariaPressed = String(this.board.element.classList.toggle("br-zoomed"));
  }

  async hint() {
    this.say("Thinking…");
    const { move } = await this.request({ do: "hint" });
    this.draw({ hinted: move.cells });
    this.say(`Hint: ${move.label}`);
  }

  async save() {
    const { name, record } = await this.request({ do: "save" });
    download(name, record);
    this.saved = this.snapshot.log.join();
    this.say(`Saved as ${name}.`);
  }

  unsaved() {
    const { outcome, last_step, log } = this.snapshot;
    return !outcome && last_step > 0 && log.join() !== this.saved;
  }

  inPast() {
    return this.snapshot.step < this.snapshot.last_step;
  }

  say(text, kind = "") {
    // A sentence may start with a cell's name, whose case must stay.
    fill(this.message, /^[a-z]+ /.test(text) ? capital(text) : text);
    this.message.classList.toggle("br-error", kind === "error");
  }
}

/** Find a label's first percentage. One with a remark in brackets would mislead without it. */
function shareIn(label) {
  const [, share, remark] = label.match(/((?:over |under |[<>])?[\d.]+%)( \()?/) ?? [];
  return remark ? undefined : share?.replace("over ", ">").replace("under ", "<");
}

function capitalLabel({ label, notation }) {
  return label === notation && !/^[a-z]{2,}$/.test(label) ? label : capital(label);
}

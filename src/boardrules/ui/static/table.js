// The screen of a game in progress. All that it shows comes from the last reply of the host.
import { Board } from "./board.js";
import { button, download, fill, h, paragraphs, sentence } from "./dom.js";
import { MoveEntry, moveLabel } from "./entry.js";
import { askFirst, openDialog } from "./guards.js";
import { Log, Steps, cellNote, seatList } from "./panels.js";
import { Session } from "./session.js";

// Beyond these, a part gets more room, which then stays, or smaller type.
const SHORT_NOTE = 80;
const SHORT_HEADER = 64;
const FEW_MOVES = 4;

/** On a phone, what stands under the board may well be out of the window. */
function isBelowSight(element) {
  return element.getBoundingClientRect().bottom > innerHeight;
}

export class TableScreen {
  /** `lose(error)` is called if the host has lost the table. Without `leave`, it is the only one. */
  constructor(ask, reply, { lose, leave }) {
    Object.assign(this, { lose, leave });
    this.session = new Session(ask, reply, this, Boolean(leave));
    this.board = new Board((cell, byFinger) => this.click(cell, byFinger), (cell) => this.look(cell));
    this.entry = new MoveEntry(this.session, this.board);
    this.log = new Log((step) => this.goTo(step));
    this.steps = new Steps((step) => this.goTo(step));
    this.status = h("h2", { class: "br-status", tabindex: -1 });
    this.prompt = h("p", { class: "br-prompt" });
    this.moves = h("div", { class: "br-moves", role: "group", "aria-label": "Moves" });
    this.message = h("p", { class: "br-message", role: "alert", onclick: () => this.lower() });
    this.standing = h("p", { class: "br-standing" });
    this.seats = h("ul", { class: "br-players" });
    this.news = h("p", { class: "br-news", "aria-hidden": "true" }); // Where the log is out of sight.
    this.note = h("div", { class: "br-note" });
    this.peek = h("div", { class: "br-peek", "aria-hidden": "true", onclick: () => this.lower() }); // The note's card again.
    this.zoomButton = button("Zoom", () => this.zoom(), { class: "br-zoom", "aria-pressed": "false" });
    this.tools = this.makeTools(reply);
    const onkeydown = (event) => event.key === "Escape" && !event.target.closest("dialog") && this.entry.cancel();
    this.element = h("div", { class: "br-table", onkeydown },
      h("header", { "aria-live": "polite" }, this.status, this.prompt),
      this.moves, this.zoomButton, this.board.element,
      h("div", { class: "br-side" },
        h("div", { class: "br-seated" }, this.standing, this.seats),
        h("div", { class: "br-reading" }, this.message, this.news, this.note, this.peek),
        this.log.element, this.steps.element,
        h("div", { class: "br-tools" }, Object.values(this.tools)), this.entry.typing));
  }

  makeTools({ snapshot, title, about }) {
    const { session } = this;
    const whole = snapshot.wins ? "match" : "game";
    const run = (work) => () => session.runAsSeen(work);
    return {
      undo: button("Undo", run(() => session.send({ do: "undo" }))),
      hint: button("Hint", run(() => this.hint())),
      flip: button("Flip", () => session.run(() => this.flip())),
      rules: button("Rules", () => openDialog(this.element, title, paragraphs(about), "Close"), { disabled: !about }),
      save: button("Save", () => session.run(() => this.save())),
      resign: button(`Resign ${whole}`, () => this.resign(whole), { class: "br-wide" }),
      leave: this.leave && button("New game", () => this.askToLeave(), { class: "br-wide" }),
    };
  }

  open() {
    this.session.open();
  }

  close() {
    this.session.close();
  }

  /** Put the keyboard where the game goes on, once the table is drawn. */
  focus() {
    this.session.run(() => this.refocus());
  }

  refocus() {
    const cell = this.session.snapshot.next.length > 0 && this.board.cell(this.board.current);
    (cell || this.moves.querySelector("button") || this.status).focus({ preventScroll: true });
  }

  setBusy(busy) {
    this.element.ariaBusy = String(busy);
  }

  show() {
    const { reply, snapshot, inPast } = this.session;
    const hadFocus = this.element.contains(document.activeElement);
    const badges = this.entry.within.filter((move) => move.badge).map((move) => [move.cells.at(-1), move.badge]);
    const moved = snapshot.step !== this.shownStep;
    this.board.show(snapshot, new Map(badges), snapshot.step > this.shownStep);
    this.shownStep = snapshot.step;
    this.element.classList.toggle("br-over", Boolean(snapshot.outcome));
    fill(this.status, this.headline());
    fill(this.prompt, this.task());
    fill(this.moves, this.entry.show(), this.waysOn());
    fill(this.standing, reply.standing);
    fill(this.seats, seatList(reply, this.board.colours));
    this.say(reply.undone > 0 && `Undo has been used ${reply.undone === 1 ? "once" : `${reply.undone} times`}.`);
    this.tell(moved);
    this.steps.show(snapshot);
    if (!this.session.begun.length) this.lower();
    this.look(moved && this.byFinger ? undefined : this.looking);
    this.makeRoom();
    const { undo, hint, resign, flip } = this.tools;
    undo.disabled = !reply.can_undo || (inPast && !this.atPause);
    resign.disabled = !snapshot.can_resign || inPast;
    hint.disabled = !snapshot.moves.length;
    flip.disabled = this.zoomButton.disabled = !snapshot.svg;
    const focused = document.activeElement;
    if (hadFocus && (!this.element.contains(focused) || focused.disabled)) this.refocus();
  }

  /** Show the log, and as news its last step, or all since a person moved if bots have answered. */
  tell(moved) {
    const { reply, snapshot, begun, inPast } = this.session;
    const lines = snapshot.outcome && !inPast ? snapshot.log.with(-1, `${reply.headline}.`) : snapshot.log;
    this.log.show(lines, reply);
    if (moved && (!this.botWasToMove || snapshot.step < this.newsFrom)) this.newsFrom = snapshot.step;
    fill(this.news, !begun.length && lines.filter((_, line) => reply.log_steps[line] >= this.newsFrom).join(" "));
    this.botWasToMove = reply.waiting && !inPast;
  }

  makeRoom() {
    const { classList } = this.element;
    if (Object.values(this.session.snapshot.notes).some((note) => note.length > SHORT_NOTE)) classList.add("br-wordy");
    const overflows = () => this.moves.scrollHeight > this.moves.clientHeight;
    this.moves.classList.remove("br-tight");
    this.moves.classList.toggle("br-tight", overflows());
    if (this.moves.children.length > FEW_MOVES || overflows()) classList.add("br-many-moves");
    classList.toggle("br-long", this.status.parentNode.textContent.length > SHORT_HEADER);
  }

  get atPause() {
    const { paused, snapshot } = this.session;
    return paused && snapshot.step === snapshot.pause;
  }

  headline() {
    const { reply, snapshot, inPast } = this.session;
    if (reply.waiting && !inPast) return `${reply.names[snapshot.to_move]} is thinking…`;
    return snapshot.to_move === null && !snapshot.outcome ? reply.title : reply.headline;
  }

  /** Say what the player has to do now. */
  task() {
    const { reply, snapshot, begun, inPast, watching } = this.session;
    if (snapshot.outcome && snapshot.wins) return inPast ? "One game of the match is over." : "The match is over.";
    if (this.atPause || watching || snapshot.outcome) return "";
    if (inPast) return `This is an earlier position: ${snapshot.step} of ${snapshot.last_step}.`;
    if (reply.handover !== null) return `Pass the screen to ${this.nameOf(reply.handover)}.`;
    if (begun.length && snapshot.next.length) return "Choose the next highlighted cell.";
    if (begun.length) return snapshot.moves.length > 1 ? "Choose how the move ends." : "Confirm the move, or cancel it.";
    return snapshot.moves.length > 0 && `${snapshot.prompt}.`;
  }

  /** Make the buttons that lead on when no move does. */
  waysOn() {
    const { session } = this;
    const { reply, snapshot } = session;
    const primary = (text, work) => [button(text, () => session.runAsSeen(work), { class: "br-primary" })];
    const present = () => session.goTo(Infinity);
    const watch = () => {
      session.watching = true;
      return session.goTo(snapshot.step + 1);
    };
    if (session.watching) return primary("Skip to the end", present);
    if (this.atPause) return snapshot.outcome ? primary("Next game", present) : primary("Throw the dice", watch);
    if (session.inPast) return primary("Back to the game", present);
    if (snapshot.outcome) return primary("Rematch", () => session.send({ do: "rematch" }));
    if (reply.handover === null) return [];
    return primary(`I am ${this.nameOf(reply.handover)}`, () => session.send({ do: "show", seat: reply.handover }));
  }

  nameOf(seat) {
    const { names, snapshot } = this.session.reply;
    return `${names[seat]} (${snapshot.players[seat]})`;
  }

  click(cell, byFinger) {
    this.byFinger = byFinger;
    this.lower();
    fill(this.news);
    this.look(cell);
    const card = this.note.querySelector(".br-card");
    if (byFinger && card && isBelowSight(card)) this.raise(fill(this.peek, card.cloneNode(true)), cell);
    this.entry.click(cell, byFinger);
  }

  /** Lay a part over the board, on the side that is further from a cell, until the next click. */
  raise(part, cell) {
    part.classList.add("br-raised");
    const [board, table, spot] = [this.board.element, this.element, this.board.cell(cell)]
      .map((each) => each?.getBoundingClientRect());
    const [top, bottom] = [Math.max(board.top, 0), Math.min(board.bottom, innerHeight) - part.offsetHeight];
    const isHigh = spot && spot.top - top - part.offsetHeight < bottom - spot.bottom;
    part.style.top = `${(isHigh ? bottom : top) - table.top}px`;
  }

  lower() {
    for (const part of [this.message, fill(this.peek)]) part.classList.remove("br-raised");
  }

  look(cell) {
    this.looking = this.board.cells.has(cell) ? cell : undefined;
    if (this.looking === undefined) {
      return fill(this.note, this.board.cells.size > 0 && h("small", {}, "Point at a cell, or tap it, to read about it."));
    }
    const ending = this.entry.within.filter(({ cells }) => cells.at(-1) === cell);
    const label = ending.length === 1 && ending[0].label !== cell && moveLabel(ending[0]);
    fill(this.note, cellNote(this.session.reply, cell, label, this.board.colours));
  }

  goTo(where) {
    const { session } = this;
    session.watching = false;
    session.run(() => session.goTo(typeof where === "number" ? where : where(session.snapshot.step)));
  }

  flip() {
    const { session } = this;
    session.flipped = !session.flipped;
    return session.send({ do: "show", begun: session.begun, step: session.snapshot.step });
  }

  zoom() {
    this.board.toggleZoom(this.session.begun);
    this.zoomButton.ariaPressed = String(this.board.zoomed);
  }

  async hint() {
    this.say("Thinking…");
    const { move } = await this.session.request({ do: "hint" });
    this.board.mark({ hinted: move.cells });
    this.say(`Hint: ${move.label}`);
  }

  async save() {
    const { name, record } = await this.session.request({ do: "save" });
    download(name, record);
    this.saved = this.session.reply.version;
    this.say(`Saved as ${name}.`);
  }

  resign(whole) {
    const { session } = this;
    const { viewer: seat, names } = session.reply;
    const who = names[seat] === "You" ? "You give" : `${this.nameOf(seat)} gives`;
    const consequence = `${who} up the ${whole === "match" ? "whole match, and not only this game" : "game"}.`;
    askFirst(this.element, `Resign the ${whole}?`, consequence, `Resign the ${whole}`, () =>
      session.run(() => session.send({ do: "resign", seat })));
  }

  askToLeave() {
    const { reply, snapshot } = this.session;
    if (reply.over || !snapshot.last_step || this.saved === reply.version) return this.leave();
    askFirst(this.element, "Leave this game?", "It is not finished, and not saved to a file.", "Leave the game", this.leave);
  }

  /** Show why something failed, with the way on: the rule's text, or another try. */
  async fail(error) {
    if (error.gone) return this.lose(error);
    const { session } = this;
    const rule = error.violation?.rule;
    const retry = session.stalled && button("Try again", () => session.run(() => session.refresh()));
    const words = `${sentence(error.violation?.message ?? error.message)}${rule ? "" : "."}`;
    if (error.cell) this.board.mark({ refused: [error.cell] });
    this.say([words, " ", rule && (await this.ruleLink(rule)), retry], "br-error");
    this.lower();
    if (isBelowSight(this.message)) this.raise(this.message, error.cell);
  }

  async ruleLink(rule) {
    const { text } = await this.session.request({ do: "rule", rule }).catch(() => ({}));
    if (!text) return `(rule ${rule})`;
    const number = rule.split(".").at(-1);
    const quote = () => openDialog(this.element, `Rule ${number}`, paragraphs(text), "Close");
    return button(`(rule ${number})`, quote, { class: "br-link" });
  }

  say(content, kind = "") {
    fill(this.message, content).className = `br-message ${kind}`;
  }
}

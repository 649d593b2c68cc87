// The conversation with the host about one table: one request at a time, and always up to date.
import { keepCopy } from "./copies.js";

const BOT_DELAY = 400; // Milliseconds, so that each move can be seen.
const THROW_DELAY = 1100;

export class Session {
  /** `view` is told what to show, by `show()`, `fail(error)` and `setBusy(busy)`. */
  constructor(ask, reply, view, keepsCopy) {
    Object.assign(this, { ask, reply, view, keepsCopy });
    this.begun = []; // The cells of a move that is being entered.
    this.flipped = false;
    this.queue = Promise.resolve();
    this.pending = 0;
  }

  /** Show the table, and follow it when another tab or view plays at it. */
  open() {
    const refresh = () => this.run(() => this.refresh());
    this.channel = new BroadcastChannel(`boardrules.${this.reply.table}`);
    this.channel.onmessage = refresh;
    this.closing = new AbortController();
    addEventListener("focus", refresh, { signal: this.closing.signal });
    this.run(() => this.accept(this.reply));
  }

  close() {
    clearTimeout(this.timer);
    this.channel.close();
    this.closing.abort();
  }

  get closed() {
    return this.closing.signal.aborted;
  }

  get snapshot() {
    return this.reply.snapshot;
  }

  get inPast() {
    return this.snapshot.step < this.snapshot.last_step;
  }

  /** Whether the page rests, as at the end of one game of a match, until the player goes on. */
  get paused() {
    return this.snapshot.pause !== null && this.passed !== this.reply.version;
  }

  /** Do one thing at a time, in the order asked, and show why if it fails. */
  run(work) {
    clearTimeout(this.timer);
    this.pending++;
    this.view.setBusy(true);
    this.queue = this.queue
      .then(() => this.closed || work())
      .catch((error) => this.recover(error))
      .then(() => --this.pending || this.closed || this.rest());
  }

  /** Run what the player asked for, unless the position that they saw has changed by its turn. */
  runAsSeen(work) {
    const { version } = this.reply;
    this.run(() => version === this.reply.version && work());
  }

  request(request) {
    const { table, version, viewer: seat } = this.reply;
    return this.ask({ table, version, seat, flipped: this.flipped, ...request });
  }

  /** Make a request whose reply is the table, and show that. */
  async send(request) {
    await this.accept(await this.request(request), request.begun);
  }

  async accept(reply, begun = []) {
    const changed = reply.version !== this.reply.version;
    Object.assign(this, { reply, begun, stalled: false });
    if (this.paused && !this.inPast) this.reply = await this.request({ do: "show", step: this.snapshot.pause });
    if (this.closed) return;
    this.view.show();
    if (changed) this.channel.postMessage(reply.version);
    if (this.keepsCopy && !reply.has_secrets && this.copied !== reply.version) await this.copy(reply);
  }

  async copy(reply) {
    this.copied = reply.version;
    // Rules that no record can hold can still be played.
    const saved = await this.request({ do: "save" }).catch(() => null);
    if (saved) keepCopy(reply, saved.record);
  }

  /** Show an earlier position, or the present one, which also ends a pause. */
  goTo(step) {
    const { last_step } = this.snapshot;
    if (step < last_step) return this.send({ do: "show", step: Math.max(0, step) });
    this.passed = this.reply.version;
    this.watching = false;
    return this.send({ do: "show" });
  }

  async refresh() {
    const reply = await this.request({ do: "show" });
    if (reply.version !== this.reply.version || this.stalled) await this.accept(reply);
  }

  async recover(error) {
    if (error.stale) await this.refresh().catch((fault) => (error = fault));
    this.stalled = !error.stale && (error.unanswered || this.reply.waiting);
    if (!this.closed) await this.view.fail(error);
  }

  /** With nothing else to do, let a bot move, or show the next throw of a game of pure chance. */
  rest() {
    const later = (delay, work) => (this.timer = setTimeout(() => this.run(work), delay));
    const thinks = this.reply.waiting && !this.inPast && !this.stalled;
    // Another view of the table may have asked the bot first.
    const advance = () => this.send({ do: "advance" }).catch((error) => (error.stale ? this.refresh() : Promise.reject(error)));
    if (thinks) later(BOT_DELAY, advance);
    else if (this.watching && !this.stalled) later(THROW_DELAY, () => this.goTo(this.snapshot.step + 1));
    this.view.setBusy(thinks);
  }
}

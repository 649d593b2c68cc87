// The screen on which a game, its options, its house rules and its players are chosen.
import { copies, describeCopy, reopen } from "./copies.js";
import { base64, button, capital, fileButton, fill, h, paragraphs, parseSvg, sentence } from "./dom.js";
import { clearFaults, labelled, objectForm, showFault, titleOf } from "./form.js";

const UNDO = [
  [true, "Free", "Any move can be taken back, even if that uncovers a secret."],
  ["safe", "Safe", "Only as far as the last throw, draw or secret that was shown."],
  [false, "None", "A finished turn stands."],
];
const MATCH = { type: "integer", minimum: 1, default: 1, description: "With more than 1, it is a match, and players take turns to start." };

export class SetupScreen {
  /** `start(reply)` is called with the new table. */
  constructor(ask, menu, start) {
    Object.assign(this, { ask, menu, start, seats: [], latest: 0, pending: 0 });
    this.games = h("select", { name: "game", onchange: () => this.chooseGame() },
      menu.games.map((each) => h("option", { value: each.name }, each.schema.title)));
    this.variants = h("select", { name: "variant", onchange: () => this.chooseVariant() });
    this.variantField = labelled("Variant", this.variants);
    this.match = objectForm({ properties: { games: MATCH } }, {}, null, ["match"]);
    this.optionsBox = h("details", { class: "br-options" });
    this.houseRules = menu.house_rules.map(houseRuleField);
    const onchange = () => this.check();
    this.gameBox = h("div", { class: "br-stack", onchange }, labelled("Game", this.games), this.variantField);
    this.rulesBox = h("div", { class: "br-stack", onchange }, this.match.element, this.optionsBox,
      this.houseRules.length > 0 &&
        h("details", {}, h("summary", {}, "House rules"), this.houseRules.map((rule) => rule.element)));
    this.recordBox = h("div", { class: "br-row" });
    this.copyBox = h("div", { class: "br-row br-panel br-copy" });
    this.seatsBox = h("fieldset", { class: "br-seats" });
    this.undo = h("select", { name: "undo", onchange: () => this.showUndo((this.undoChosen = true)) },
      UNDO.map(([, title]) => h("option", {}, title)));
    this.undoField = labelled("Undo", this.undo, " ");
    this.fault = h("p", { class: "br-error", role: "alert" });
    this.preview = h("div", { class: "br-preview" });
    this.about = h("div", { class: "br-about" });
    // Start stands above all that can grow, so that it stays under the pointer.
    this.startButton = h("button", { class: "br-primary" }, "Start");
    this.form = h("form", { class: "br-panel br-stack", novalidate: true, onsubmit: (event) => this.submit(event) },
      h("header", {}, h("h2", {}, "New game"), this.startButton), this.fault,
      this.gameBox, this.recordBox, this.seatsBox, this.undoField, this.rulesBox,
      fileButton("Open a saved game…", (file) => this.openRecord(file)));
    this.element = h("div", { class: "br-setup" },
      this.copyBox, this.form, h("div", { class: "br-stack br-chosen" }, this.preview, this.about));
    this.chooseGame();
    this.check();
  }

  /** Offer the last game that this browser saw, if it was left unfinished. */
  open() {
    const [copy] = copies().filter(({ moves }) => moves > 0);
    const stillThere = () => this.ask({ do: "show", table: copy.table });
    const goOn = () => this.attempt(async () => this.start(await stillThere().catch(() => reopen(this.ask, copy))));
    fill(this.copyBox, copy && !copy.over && [h("span", {}, `Unfinished: ${describeCopy(copy)}.`), button("Go on", goOn)]);
  }

  focus() {
    this.startButton.focus();
  }

  chooseGame() {
    const { schema } = (this.game = this.menu.games[this.games.selectedIndex]);
    const names = ["standard", ...Object.keys(schema["x-variants"] ?? {})];
    fill(this.variants, names.map((name) => h("option", { value: name }, titleOf(name))));
    this.variantField.hidden = names.length === 1;
    this.match.element.hidden = "games" in (schema.properties ?? {}); // It has its own.
    this.undoChosen = false;
    // If this game's options are not yet whole, no answer will replace the last game's.
    fill(this.preview);
    fill(this.about, h("h3", {}, schema.title), paragraphs(schema.description));
    this.showSeats(this.seats.map((_, seat) => `Seat ${seat + 1}`));
    this.chooseVariant();
  }

  chooseVariant() {
    const { name: game, schema } = this.game;
    const upload = async (option, file, settings) =>
      this.ask({ do: "read", game, option, name: file.name, data: await base64(file), settings });
    this.options = objectForm(schema, schema["x-variants"]?.[this.variants.value], upload);
    fill(this.optionsBox, h("summary", {}, "Options"), this.options.element);
    this.optionsBox.hidden = !this.options.element.children.length;
    this.optionsBox.open ||= Boolean(schema.required?.length);
  }

  openRecord(file) {
    return this.attempt(async () => {
      const record = await base64(file);
      const reply = await this.ask({ do: "check", record }).catch((error) => {
        throw new Error(`The file ${file.name} cannot be opened as a saved game: ${error.message}`);
      });
      const close = button("Close it", () => {
        this.useRecord(undefined);
        this.check();
      });
      this.useRecord(record, h("span", {}, `${reply.title}, from ${file.name}`), close);
      this.seats = [];
      this.show(reply);
    });
  }

  useRecord(record, ...content) {
    this.record = record;
    this.gameBox.hidden = this.rulesBox.hidden = Boolean(record);
    fill(this.recordBox, content);
  }

  /** Read the form as the keys of a request. */
  describe() {
    if (this.record) return { record: this.record };
    const house_rules = this.houseRules.map((rule) => rule.read()).filter(Boolean);
    const game = { game: this.game.name, rules: this.options.read(), house_rules };
    return this.isMatch ? { game: "house.Match", rules: { game, ...this.match.read() } } : game;
  }

  get isMatch() {
    return !this.match.element.hidden && this.match.read().games !== 1;
  }

  /** Ask what these rules look like and how many play. Only the newest answer counts. */
  check() {
    const mine = ++this.latest;
    return this.attempt(async () => {
      const reply = await this.ask({ do: "check", ...this.describe() });
      if (mine === this.latest) this.show(reply);
    }, () => mine === this.latest);
  }

  async submit(event) {
    event.preventDefault();
    if (!(await this.check())) {
      (this.faulty || this.fault).scrollIntoView({ block: "center" });
      return this.faulty && this.faulty.querySelector("input, select, button")?.focus();
    }
    const seats = this.seats.map((seat) => seat.value || null);
    const [undo] = UNDO[this.undo.selectedIndex];
    await this.attempt(async () => this.start(await this.ask({ do: "new", ...this.describe(), seats, undo })));
  }

  show(reply) {
    fill(this.about, h("h3", {}, reply.title), paragraphs(reply.about));
    fill(this.preview, reply.svg && parseSvg(reply.svg));
    this.seats = reply.players.map((_, seat) => this.seats[seat] ?? seatSelect(this.menu.levels, seat, reply.seats[seat]));
    this.showSeats(reply.players);
    if (!this.undoChosen) this.undo.selectedIndex = UNDO.findIndex(([value]) => value === reply.undo);
    this.showUndo();
  }

  showUndo() {
    fill(this.undoField.querySelector("small"), UNDO[this.undo.selectedIndex][2]);
  }

  showSeats(names) {
    const focused = document.activeElement;
    fill(this.seatsBox, h("legend", {}, "Who plays"), names.map((name, seat) => labelled(name, this.seats[seat])));
    if (this.seats.includes(focused)) focused.focus();
  }

  /** Do some work, and tell whether it went well. If not, say why at the field that is at fault. */
  async attempt(work, stillWanted = () => true) {
    this.form.ariaBusy = String(++this.pending > 0);
    let fault;
    try {
      await work();
    } catch (error) {
      fault = error;
    }
    if (stillWanted()) this.blame(fault);
    this.form.ariaBusy = String(--this.pending > 0);
    return !fault;
  }

  blame(error) {
    clearFaults(this.form);
    const text = error?.expected ? `This must be ${error.expected}` : (error?.reason ?? error?.message);
    this.faulty = error && !this.record && showFault(this.form, error.path ?? this.pathOf(error.field), text);
    fill(this.fault, error && !this.faulty && sentence(error.message));
  }

  /** Turn a place in a request into the path of a field. */
  pathOf(place = []) {
    const inMatch = place.length > 0 && this.isMatch;
    if (inMatch && place[1] !== "game") return ["match", "games"];
    const [part, ...rest] = place.slice(inMatch ? 2 : 0);
    if (part === "rules") return rest;
    const rule = part === "house_rules" && this.houseRules.filter((each) => each.box.checked)[rest[0]];
    return rule ? [rule.box.name, ...rest.slice(1)] : [];
  }
}

function seatSelect(levels, seat, chosen) {
  const bots = levels.map((level) =>
    h("option", { value: level, selected: level === chosen }, `${capital(level)} bot`));
  return h("select", { name: `seat${seat}` }, h("option", { value: "" }, "A person"), bots);
}

function houseRuleField({ name, schema }) {
  const box = h("input", { type: "checkbox", name });
  const options = objectForm(schema, {}, null, [name]);
  const summary = schema.description?.split("\n\n")[0].replaceAll("`", "");
  options.element.hidden = true;
  box.addEventListener("change", () => (options.element.hidden = !box.checked));
  return {
    box,
    element: h("div", { class: "br-rule" }, labelled(schema.title, box, summary, name), options.element),
    read: () => box.checked && { $type: name, ...options.read() },
  };
}

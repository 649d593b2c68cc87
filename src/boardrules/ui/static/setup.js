// The screen on which a game, its options, its house rules and its players are chosen.
import { base64, button, capital, fileButton, fill, h, paragraphs, parseSvg } from "./dom.js";
import { objectForm } from "./form.js";

/** Make the screen. `start(reply)` is called with the new table. */
export function setupScreen(ask, menu, start) {
  let game, options, record, seats = [], latest = 0;
  const games = h("select", { name: "game" }, menu.games.map((each) =>
    h("option", { value: each.name }, each.schema.title)));
  const variants = h("select", { name: "variant" });
  const variantField = h("label", { class: "br-field" }, h("span", {}, "Variant"), variants);
  const optionsBox = h("details", { class: "br-options" });
  const houseRules = menu.house_rules.map(houseRuleField);
  const rulesBox = h("div", { class: "br-stack" },
    h("label", { class: "br-field" }, h("span", {}, "Game"), games), variantField, optionsBox,
    houseRules.length > 0 &&
      h("details", {}, h("summary", {}, "House rules"), houseRules.map((rule) => rule.element)));
  const recordBox = h("div", { class: "br-row" });
  const seatsBox = h("fieldset", { class: "br-seats" });
  const fault = h("p", { class: "br-error", role: "alert" });
  const preview = h("div", { class: "br-preview" });
  const about = h("div", { class: "br-about" });
  const form = h("form", { class: "br-panel br-stack", novalidate: true },
    h("h2", {}, "New game"), rulesBox, recordBox, seatsBox,
    h("div", { class: "br-row" },
      h("button", { class: "br-primary" }, "Start"), fileButton("Open a saved game…", open)),
    fault);

  games.addEventListener("change", chooseGame);
  variants.addEventListener("change", chooseVariant);
  rulesBox.addEventListener("change", check);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(async () => {
      await check();
      const chosen = seats.map((seat) => seat.value || null);
      if (!fault.textContent) start(await ask({ do: "new", ...describe(), seats: chosen }));
    });
  });

  function chooseGame() {
    game = menu.games[games.selectedIndex];
    const names = ["standard", ...Object.keys(game.schema["x-variants"] ?? {})];
    fill(variants, names.map((name) => h("option", { value: name }, capital(name.replaceAll("_", " ")))));
    variantField.hidden = names.length === 1;
    // If this game's options are not yet whole, no answer will replace the last game's.
    fill(preview);
    showSeats(seats.map((_, seat) => `Seat ${seat + 1}`));
    chooseVariant();
  }

  function chooseVariant() {
    options = objectForm(game.schema, game.schema["x-variants"]?.[variants.value], upload);
    fill(optionsBox, h("summary", {}, "Options"), options.element);
    optionsBox.hidden = !options.element.children.length;
    optionsBox.open ||= Boolean(game.schema.required?.length);
  }

  async function upload(option, file, settings) {
    const data = await base64(file);
    return ask({ do: "read", game: game.name, option, name: file.name, data, settings });
  }

  function open(file) {
    return attempt(async () => {
      const data = await base64(file);
      const reply = await ask({ do: "check", record: data });
      record = data;
      seats = [];
      rulesBox.hidden = true;
      fill(recordBox, h("span", {}, `${reply.title}, from ${file.name}`), button("Close it", close));
      show(reply);
    });
  }

  function close() {
    record = undefined;
    rulesBox.hidden = false;
    fill(recordBox);
    check();
  }

  function describe() {
    if (record) return { record };
    const chosen = houseRules.map((rule) => rule.read()).filter(Boolean);
    return { game: game.name, rules: options.read(), house_rules: chosen };
  }

  /** Ask what these rules look like and how many play. Only the newest answer counts. */
  function check() {
    const mine = ++latest;
    return attempt(async () => {
      if (!record) fill(about, h("h3", {}, game.schema.title), paragraphs(game.schema.description));
      const reply = await ask({ do: "check", ...describe() });
      if (mine === latest) show(reply);
    }, () => mine === latest);
  }

  function show(reply) {
    fill(about, h("h3", {}, reply.title), paragraphs(reply.about));
    fill(preview, reply.svg && parseSvg(reply.svg));
    seats = reply.players.map((_, seat) => seats[seat] ?? seatSelect(menu.levels, seat, reply.seats[seat]));
    showSeats(reply.players);
  }

  function showSeats(names) {
    const focused = document.activeElement;
    fill(seatsBox, h("legend", {}, "Who plays"), names.map((name, seat) =>
      h("label", { class: "br-field" }, h("span", {}, name), seats[seat])));
    if (seats.includes(focused)) focused.focus();
  }

  let pending = 0;
  async function attempt(work, stillWanted = () => true) {
    form.ariaBusy = String(++pending > 0);
    // A press on Start leaves a field, and so comes here. The button must stay under the pointer.
    fault.style.minHeight = `${fault.offsetHeight}px`;
    fill(fault);
    try {
      await work();
    } catch (error) {
      if (stillWanted()) fill(fault, error.message);
    }
    form.ariaBusy = String(--pending > 0);
  }

  chooseGame();
  check();
  return h("div", { class: "br-setup" }, form, h("div", { class: "br-stack" }, preview, about));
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
  const label = h("label", { class: "br-field" }, h("span", {}, schema.title), box, h("small", {}, summary));
  options.element.hidden = true;
  box.addEventListener("change", () => (options.element.hidden = !box.checked));
  return {
    element: h("div", { class: "br-rule" }, label, options.element),
    read: () => box.checked && { $type: name, ...options.read() },
  };
}

// The front end's entry. It holds no rule of any game, and leaves it to its host to reach Python.
import { copies, describeCopy, reopen } from "./copies.js";
import { button, fill, h, sentence } from "./dom.js";
import { ignoreRepeats } from "./guards.js";
import { SetupScreen } from "./setup.js";
import { TableScreen } from "./table.js";

/**
 * Show the front end in an element. The promise gives a function that takes it down.
 *
 * `send(request)` must hand the request to `App.handle`, and resolve to the body of the reply.
 * Options: `table`, the id of a table to show first; `onTable(id)`, called when the table changes;
 * `fixed`, which offers no other game and keeps no copy of this one.
 */
export async function mount(element, send, { table, onTable = () => {}, fixed = false } = {}) {
  const root = h("div", { class: "boardrules" });
  let setup, screen;
  ignoreRepeats(root);
  fill(element, root);

  /** Return a reply, or throw an error that has its keys, or `unanswered` if none came. */
  async function ask(request) {
    const reply = await send(request).catch((error) => ({ error: error.message, unanswered: true }));
    if ("error" in reply) throw Object.assign(new Error(reply.error), reply);
    return reply;
  }

  function show(next) {
    const first = !screen;
    screen?.close?.();
    screen = next;
    fill(root, screen.element);
    screen.open?.();
    if (first) return; // The page that the front end stands in keeps its focus and its place.
    screen.focus();
    root.scrollIntoView();
  }

  function sitDown(reply) {
    const lose = (error) => cannotShow(reply.table, error);
    show(new TableScreen(ask, reply, { lose, leave: fixed ? null : choose }));
    onTable(reply.table);
  }

  async function choose() {
    try {
      // The form is kept, so that the next game starts from the last one's choices.
      setup ??= new SetupScreen(ask, await ask({ do: "games" }), sitDown);
      show(setup);
      onTable("");
    } catch (error) {
      show(notice("The games cannot be listed", [reason(error)], [button("Try again", choose)]));
    }
  }

  function visit(id) {
    return ask({ do: "show", table: id }).then(sitDown, (error) => cannotShow(id, error));
  }

  /** Say what happened to a table. Its id stays in the address until the player chooses. */
  function cannotShow(id, error) {
    const copy = !fixed && copies().find((each) => each.table === id);
    const goOn = () => reopen(ask, copy).then(sitDown, (fault) => cannotShow(id, fault));
    const kept = copy
      ? `This browser has a copy: ${describeCopy(copy)}.`
      : "This browser has no copy of it. It is given none while a game has secrets.";
    show(notice(error.gone ? "This game is no longer on the server" : "This game cannot be shown",
      [reason(error), !fixed && (copy || error.gone) && kept],
      [
        copy && error.gone && button("Go on from the copy", goOn),
        button("Try again", () => visit(id)),
        !fixed && button("New game", choose),
      ]));
  }

  await (table ? visit(table) : choose());
  return () => screen.close?.();
}

function reason(error) {
  return `${sentence(error.message)}.`;
}

/** A screen that says why there is no other. Its first button is the best way on. */
function notice(title, lines, buttons) {
  const first = buttons.find(Boolean);
  first.classList.add("br-primary");
  const onclick = (event) => event.target.closest("button") && (element.ariaBusy = "true"); // Each leads away.
  const element = h("div", { class: "br-panel br-stack br-notice", role: "alert", onclick },
    h("h2", {}, title), lines.map((line) => line && h("p", {}, line)), h("div", { class: "br-row" }, buttons));
  return { element, focus: () => first.focus() };
}

// The front end's entry. It holds no rule of any game, and leaves it to its host to reach Python.
import { fill, h } from "./dom.js";
import { setupScreen } from "./setup.js";
import { TableScreen } from "./table.js";

/**
 * Show the front end in an element.
 *
 * `send(request)` must hand the request to `App.handle`, and resolve to the body of the reply.
 * Options: `table`, the id of a table to show first; `onTable(id)`, called when the table changes;
 * `fixed`, which offers no other game.
 */
export async function mount(element, send, { table, onTable = () => {}, fixed = false } = {}) {
  const root = h("div", { class: "boardrules" });
  let setup;
  fill(element, root);

  async function ask(request) {
    const reply = await send(request);
    if ("error" in reply) throw new Error(reply.error);
    return reply;
  }

  function sitDown(reply) {
    const screen = new TableScreen(ask, reply, fixed ? null : choose);
    const chosenHere = setup?.isConnected;
    fill(root, screen.element);
    onTable(reply.table);
    if (chosenHere) screen.refocus();
    if (chosenHere) root.scrollIntoView();
  }

  async function choose() {
    try {
      // The form is kept, so that the next game starts from the last one's choices.
      setup ??= setupScreen(ask, await ask({ do: "games" }), sitDown);
      const fromTable = root.querySelector(".br-table");
      fill(root, setup);
      onTable("");
      if (fromTable) setup.querySelector(".br-primary").focus();
    } catch (error) {
      fail(error);
    }
  }

  function fail(error) {
    fill(root, h("p", { class: "br-error", role: "alert" }, error.message));
  }

  if (table) await ask({ do: "show", table }).then(sitDown, fixed ? fail : choose);
  else await choose();
}

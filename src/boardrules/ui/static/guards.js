// What keeps a slip of the finger from playing a move or ending a game.
import { button, h } from "./dom.js";

// A finger's second tap drifts. On cells it may drift less, as a quick tap on the next one is meant.
const DOUBLE_CLICK = { milliseconds: 500, pixels: 32, pixelsOnCells: 12 };

/**
 * Let only the first click of a double click or double tap through, and no repeat of a held key.
 *
 * What lies under the pointer at the second click may be new: the rival's Pass, or the next game.
 */
export function ignoreRepeats(root) {
  let last = { timeStamp: -Infinity };
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", (event) => {
    // A click that a key or a script made has no count.
    if (!event.detail || !event.target.closest("button:not([data-repeats]), [data-cell]")) return;
    const soon = event.timeStamp - last.timeStamp < DOUBLE_CLICK.milliseconds;
    const onCells = [event, last].every(({ target }) => target?.closest("[data-cell]"));
    const drift = Math.hypot(event.screenX - last.screenX, event.screenY - last.screenY);
    const near = drift < (onCells ? DOUBLE_CLICK.pixelsOnCells : DOUBLE_CLICK.pixels);
    last = event;
    if (near && (soon || event.detail > 1)) swallow(event);
  }, true);
  root.addEventListener("keydown", (event) => {
    const presses = event.key === "Enter" || event.key === " ";
    if (event.repeat && presses && !event.target.closest("[data-repeats]")) swallow(event);
  }, true);
}

/** Show a dialog. Its first button only closes it, and has the focus. `others` may act. */
export function openDialog(parent, title, content, dismissal, ...others) {
  const row = h("div", { class: "br-row" }, button(dismissal, null, { autofocus: true }), others);
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "br-stack" }, h("h3", {}, title), content, row));
  row.addEventListener("click", (event) => event.target.closest("button") && dialog.close(), true);
  parent.append(dialog);
  dialog.showModal();
}

/** Ask before something that costs a game. `answer` says on its button what `act` does. */
export function askFirst(parent, question, consequence, answer, act) {
  openDialog(parent, question, h("p", {}, consequence), "Keep playing", button(answer, act, { class: "br-danger" }));
}

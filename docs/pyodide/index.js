// The front end with no server: a worker runs the library on Pyodide, so the page never freezes.
import { mount } from "./app.js";
import { copies } from "./copies.js";
import { button, fill, h } from "./dom.js";

// It is used only if the reader asks for it.
const PUBLIC_RUNTIME = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/";

const element = document.querySelector("#play") ?? document.querySelector("main");
const here = (name) => new URL(name, import.meta.url);

function tell(text, ...more) {
  fill(element, h("div", { class: "boardrules" },
    h("div", { class: "br-stack" }, h("p", { role: "status" }, text), h("div", { class: "br-row" }, more))));
}

async function start(runtime) {
  tell("Starting Python in your browser. This takes a few seconds.");
  const worker = new Worker(here("worker.js"), { type: "module" });
  const waiting = []; // The worker answers in the order asked.
  const ask = (message) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      worker.postMessage(message);
    });
  worker.onmessage = ({ data }) => waiting.shift()(data);
  worker.onerror = () => waiting.shift()?.({ error: "the worker did not start" });
  const { error } = await ask({ runtime: here(runtime.replace(/\/?$/, "/")).href });
  if (error) {
    worker.terminate();
    tell(`Python could not be started from ${runtime}: ${error}`);
    return;
  }
  // A reload starts Python afresh, so it loses a game of which the browser has no full copy.
  let shown;
  const send = async (request) => {
    const reply = await ask({ request: JSON.stringify(request) });
    if (reply.snapshot) shown = reply;
    return reply;
  };
  addEventListener("beforeunload", (event) => {
    const playing = shown && !shown.over && shown.snapshot.last_step > 0;
    if (playing && (shown.has_secrets || !copies().some(({ table }) => table === shown.table))) event.preventDefault();
  });
  mount(element, send, { onTable: (id) => id || (shown = null) });
}

if (element.id === "play") {
  document.head.append(h("link", { rel: "stylesheet", href: here("style.css") }));
  element.closest("article")?.after(element); // Out of the reach of the manual's styles for text.
  element.style.cssText = "margin: 0 16px 24px; --br-around: 130px; --br-top: 48px";
}
const { runtime } = await (await fetch(here("settings.json"))).json();
if (runtime) start(runtime);
else {
  tell(
    "This page runs Python in your browser with Pyodide, and this copy of the manual was built " +
      `without that runtime. You can fetch it, about 13 MB, from ${new URL(PUBLIC_RUNTIME).host}.`,
    button("Fetch Pyodide and play", () => start(PUBLIC_RUNTIME), { class: "br-primary" }),
  );
}

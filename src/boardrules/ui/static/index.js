// The front end on a server that hands the body of each POST to "api" to `App.handle`.
import { mount } from "./app.js";

async function send(request) {
  const response = await fetch("api", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  }).catch(() => Promise.reject(new Error("the server does not answer")));
  return response.json().catch(() => Promise.reject(new Error(`the server answered ${response.status}`)));
}

addEventListener("hashchange", () => location.reload()); // Another table's address has been pasted in.

// The table's id is kept in the address, so that a reload does not lose the game.
mount(document.querySelector("main"), send, {
  table: location.hash.slice(1),
  onTable: (id) => history.replaceState(null, "", id ? `#${id}` : location.pathname),
});

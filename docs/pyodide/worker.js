// Runs the library. The first message says where Pyodide is, and the others are requests.
let handle;

async function start(runtime) {
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const [python, library] = await Promise.all([
    loadPyodide({ indexURL: runtime }),
    fetch("library.zip").then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(library, "zip");
  handle = python.runPython(`
import json
from boardrules import ui

app = ui.App(max_tables=3, max_moves=1_000_000, max_size=30_000_000, time_limit=None)
lambda request: json.dumps(app.handle(request)[1])
`);
  return {};
}

onmessage = async ({ data }) => {
  try {
    postMessage(data.runtime ? await start(data.runtime) : JSON.parse(handle(data.request)));
  } catch (error) {
    console.error(error);
    postMessage({ error: error.message.trim().split("\n").pop() });
  }
};

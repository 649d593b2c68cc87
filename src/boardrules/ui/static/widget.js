// The front end in a notebook: requests go to the kernel as messages of the widget.
import { mount } from "./app.js";

function render({ model, el }) {
  const waiting = new Map();
  const receive = ({ id, body }) => {
    waiting.get(id)?.(body); // Another view of the same widget may have asked.
    waiting.delete(id);
  };
  const send = (request) =>
    new Promise((resolve) => {
      const id = String(Math.random());
      waiting.set(id, resolve);
      model.send({ id, request });
    });
  el.style.setProperty("--br-around", "260px"); // The height that the board leaves to the notebook.
  model.on("msg:custom", receive);
  const mounted = mount(el, send, { table: model.get("_table_id"), fixed: true });
  return () => {
    model.off("msg:custom", receive);
    mounted.then((close) => close());
  };
}

export default { render };

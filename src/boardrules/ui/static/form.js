// A form for a JSON Schema of options. A field is { element, read }, and `read` gives its value,
// or undefined for the default.
import { button, capital, fileButton, fill, h } from "./dom.js";

/** Make fields for an object's properties. `upload(path, file, settings)` reads a file's value. */
export function objectForm(schema, values = {}, upload = null, path = []) {
  const fields = Object.entries(schema.properties ?? {}).map(([name, property]) => {
    const value = name in values ? values[name] : property.default;
    const required = Boolean(schema.required?.includes(name));
    return [name, optionField(property, value, required, upload, [...path, name])];
  });
  return {
    element: h("div", { class: "br-fields" }, fields.map(([, field]) => field.element)),
    read: () => Object.fromEntries(fields.map(([name, field]) => [name, field.read()])),
  };
}

function optionField(schema, value, required, upload, path) {
  const title = capital(path.at(-1).replaceAll("_", " "));
  const help = schema.description && h("small", {}, schema.description.replaceAll("`", ""));
  if (schema["x-file"] && upload) return fileField(schema, value, title, help, upload, path);
  if (schema.type === "object" && schema.properties) {
    const { element, read } = objectForm(schema, value ?? {}, upload, path);
    const group = h("details", { open: required }, h("summary", {}, title), help, element);
    return { element: group, read };
  }
  const place = path.join(", ").replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toLowerCase();
  const { element, read } = control(schema, value, capital(place));
  element.name = path.join(".");
  element.required = required && element.type !== "checkbox";
  return { element: h("label", { class: "br-field" }, h("span", {}, title), element, help), read };
}

function control(schema, value, title) {
  if (schema.enum) {
    const options = schema.enum.map((choice) =>
      h("option", { selected: choice === value }, String(choice ?? "none").replaceAll("_", " ")),
    );
    const element = h("select", {}, options);
    return { element, read: () => schema.enum[element.selectedIndex] };
  }
  if (schema.type === "boolean") {
    const element = h("input", { type: "checkbox", checked: value === true });
    return { element, read: () => element.checked };
  }
  const types = [schema.type].flat();
  const text = types.includes("string");
  const number = !text && (types.includes("integer") || types.includes("number"));
  const element = h("input", {
    type: number ? "number" : "text",
    min: schema.minimum,
    max: schema.maximum,
    step: types.includes("number") && "any",
    placeholder: types.includes("null") && (types.includes("array") ? '["…", "…"]' : "none"),
    value: value == null ? "" : text ? value : JSON.stringify(value),
  });
  function read() {
    if (element.validity.badInput) throw new Error(`${title}: this is not a number`);
    if (!element.value && element.required && !types.includes("null")) throw new Error(`${title}: fill this in`);
    if (!element.value) return types.includes("null") ? null : schema.type === "string" ? "" : undefined;
    if (text) return element.value;
    try {
      return number ? element.valueAsNumber : JSON.parse(element.value);
    } catch {
      throw new Error(`${title}: write this as JSON, such as [1, 2] or ["a1", "b1"]`);
    }
  }
  return { element, read };
}

/** An option that the game reads from a file, such as a deck. */
function fileField(schema, initial, title, help, upload, path) {
  let value = initial;
  let file = null;
  let latest = 0;
  const settings = objectForm(schema["x-file"], {}, null, [...path, "file"]);
  const report = h("div", { class: "br-report", role: "status" });
  const advanced = h("details", {}, h("summary", {}, "How to read the file"), settings.element);
  const reset = button("Use the default", () => take(null), { hidden: true });
  const load = fileButton(`Load a ${title.toLowerCase()}…`, take);
  const row = h("div", { class: "br-row" }, load, reset);
  const element = h("div", { class: "br-file" }, h("span", {}, title), row, help, report, advanced);
  advanced.hidden = true;
  advanced.addEventListener("change", (event) => {
    event.stopPropagation();
    take(file);
  });

  async function take(chosen) {
    const mine = ++latest; // Only the newest answer counts.
    file = chosen;
    value = file ? new Error(`${title}: ${file.name} is still being read`) : initial;
    reset.hidden = advanced.hidden = !file;
    fill(report, file && h("p", {}, `Reading ${file.name}…`));
    try {
      if (file) {
        const reply = await upload(path, file, settings.read());
        if (mine !== latest) return;
        value = reply.value;
        fill(report, [`Read ${file.name}.`, ...reply.warnings].map((line) => h("p", {}, line)));
      }
    } catch (error) {
      if (mine !== latest) return;
      value = new Error(`${title}: ${file.name} could not be read`);
      advanced.open = true;
      fill(report, h("p", { class: "br-error" }, error.message));
    }
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function read() {
    if (value instanceof Error) throw value; // Never start with the default in its place.
    return value;
  }
  return { element, read };
}

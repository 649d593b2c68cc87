// A form for a JSON Schema of options. A field is { element, read }, and `read` gives its value,
// or undefined for the default. It throws an error with the field's `path` if it has neither.
import { button, capital, fileButton, fill, h, sentence } from "./dom.js";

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

/** Write a fault under the nearest field to a path, and return that field, if there is one. */
export function showFault(form, path, text) {
  const named = (_, index) => form.querySelector(`[data-path="${CSS.escape(path.slice(0, index + 1).join("."))}"]`);
  const field = path.map(named).findLast(Boolean);
  if (!field) return null;
  const fault = h("small", { class: "br-error br-fault", role: "alert" }, `${sentence(text)}.`);
  field.insertBefore(fault, field.querySelector(":scope > small"));
  field.querySelector(":scope > :is(input, select)")?.setAttribute("aria-invalid", "true");
  for (let group = field; (group = group.closest("details:not([open])")); ) group.open = true;
  return field;
}

export function clearFaults(form) {
  for (const fault of form.querySelectorAll(".br-fault")) fault.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
}

export function labelled(title, control, help, path) {
  return h("label", { class: "br-field", "data-path": path }, h("span", {}, title), control, help && h("small", {}, help));
}

export function titleOf(name) {
  return capital(name.replaceAll("_", " "));
}

function faultAt(path, text) {
  return Object.assign(new Error(text), { path });
}

function optionField(schema, value, required, upload, path) {
  const title = titleOf(path.at(-1));
  const isList = [schema.type].flat().includes("array") && schema.items?.type === "string";
  const help = [schema.description?.replaceAll("`", ""), isList && "Put commas between them."].filter(Boolean).join(" ");
  if (schema["x-file"] && upload) return fileField(schema, value, title, help, upload, path);
  if (schema.type === "object" && schema.properties) {
    const { element, read } = objectForm(schema, value ?? {}, upload, path);
    const group = h("details", { open: required, "data-path": path.join(".") },
      h("summary", {}, title), help && h("small", {}, help), element);
    return { element: group, read };
  }
  const { element, read } = choiceControl(schema, value) ?? textControl(schema, value, required, path);
  element.name = path.join(".");
  return { element: labelled(title, element, help, element.name), read };
}

function choiceControl(schema, value) {
  if (schema.enum) {
    const options = schema.enum.map((choice) =>
      h("option", { selected: choice === value }, String(choice ?? "none").replaceAll("_", " ")));
    const element = h("select", {}, options);
    return { element, read: () => schema.enum[element.selectedIndex] };
  }
  if (schema.type !== "boolean") return null;
  const element = h("input", { type: "checkbox", checked: value === true });
  return { element, read: () => element.checked };
}

function textControl(schema, value, required, path) {
  const types = [schema.type].flat();
  const text = types.includes("string");
  const number = !text && (types.includes("integer") || types.includes("number"));
  // Only a default that cannot be shown may be left empty. Any other would come back unseen.
  const unshown = !required && value === undefined;
  const items = types.includes("array") && [schema.items?.type].flat().join();
  const plainList = ["string", "integer", "number"].includes(items);
  const range = schema.minimum !== undefined && schema.maximum !== undefined && `${schema.minimum} to ${schema.maximum}`;
  const element = h("input", {
    type: number ? "number" : "text",
    min: schema.minimum,
    max: schema.maximum,
    step: types.includes("number") && "any",
    placeholder: unshown ? "default" : types.includes("null") ? "none" : range,
    value: value == null ? "" : text ? value : format(value),
  });
  function read() {
    if (element.validity.badInput) throw faultAt(path, "This is not a number");
    if (element.value) return text ? element.value : number ? element.valueAsNumber : parse(element.value);
    if (unshown) return undefined;
    if (types.includes("null")) return null;
    if (schema.type === "string" && !required) return "";
    throw faultAt(path, "Fill this in");
  }
  /** A list of names or numbers is written with commas. All else is JSON, which is always read too. */
  function format(value) {
    const survives = (item) => /^[^\s,[]([^,]*[^\s,])?$/.test(item);
    return plainList && value.length && value.every(survives) ? value.join(", ") : JSON.stringify(value);
  }
  function parse(written) {
    const isJson = !plainList || written.trim().startsWith("[");
    if (!isJson && items === "string") return written.split(",").map((item) => item.trim());
    try {
      return JSON.parse(isJson ? written : `[${written}]`);
    } catch {
      throw faultAt(path, isJson ? 'Write a list like [1, 2] or ["a1", "b1"]' : "Write numbers with commas between them");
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
  const advanced = h("details", { hidden: true }, h("summary", {}, "How to read the file"), settings.element);
  const reset = button("Use the default", () => take(null), { hidden: true });
  const row = h("div", { class: "br-row" }, fileButton(`Load a ${title.toLowerCase()}…`, take), reset);
  const element = h("div", { class: "br-file", "data-path": path.join(".") },
    h("span", {}, title), row, help && h("small", {}, help), report, advanced);
  advanced.addEventListener("change", (event) => {
    event.stopPropagation();
    take(file);
  });

  /** A reader's advice names its keywords as Python does, and here they are the fields below. */
  function reword(advice) {
    return advice.replace(/(pass )?\b(\w+)=(True\b|\d+)?/g, (whole, pass, name, setting) => {
      if (!Object.hasOwn(schema["x-file"].properties, name)) return whole;
      const field = `“${titleOf(name)}” below`;
      if (setting === "True") return `tick ${field}`;
      return (pass ? `set ${field}` : field) + (setting ? ` to ${setting}` : "");
    });
  }

  async function take(chosen) {
    const mine = ++latest; // Only the newest answer counts.
    file = chosen;
    value = file ? faultAt(path, `${file.name} is still being read`) : initial;
    reset.hidden = advanced.hidden = !file;
    fill(report, file && h("p", {}, `Reading ${file.name}…`));
    try {
      if (file) {
        const reply = await upload(path, file, settings.read());
        if (mine !== latest) return;
        value = reply.value;
        fill(report, [`Read ${file.name}.`, ...reply.warnings.map(reword)].map((line) => h("p", {}, line)));
      }
    } catch (error) {
      if (mine !== latest) return;
      value = error.path?.includes("file") ? error : faultAt(path, "This file could not be read");
      advanced.open = true;
      fill(report, value !== error && h("p", { class: "br-error" }, reword(error.message)));
    }
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function read() {
    if (value instanceof Error) throw value; // Never start with the default in its place.
    return value;
  }
  return { element, read };
}

// Small helpers. Text only ever enters the page as text nodes, so no name can become markup.

/** Make an element. Attributes named "on..." are listeners, and false or null ones are left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** Replace an element's children, leaving out those that are false, null or empty. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
  return element;
}

export function button(text, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, text);
}

/** A button that asks for a file, and hands it to `take`. */
export function fileButton(text, take) {
  const input = h("input", { type: "file", hidden: true, "aria-label": text });
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = ""; // Choosing the same file again must count as a change.
    if (file) take(file);
  });
  return h("span", {}, button(text, () => input.click()), input);
}

export function paragraphs(text = "") {
  return text.split("\n\n").filter(Boolean).map((part) => h("p", {}, part.replaceAll("`", "")));
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Start a sentence with a capital, unless it starts with a name such as "a1" or "x". */
export function sentence(text) {
  return /^([a-z]{2,}|a) /.test(text) ? capital(text) : text;
}

export function parseSvg(text) {
  return document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

/** Encode a file, or any other blob. */
export function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,").pop());
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

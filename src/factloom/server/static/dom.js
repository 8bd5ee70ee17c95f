// Builds the page from nodes. Strings only ever become text, so nothing in an archive or a row is markup.

export function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  if (tag === "button") node.type = "button";
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.includes("-") || name === "list" || name === "role") node.setAttribute(name, value);
      else node[name] = value;
    }
  }
  return fill(node, children);
}

// Replaces a node's content. If the focus was inside, it returns to the element with the same `data-key`.
export function fill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement;
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  const key = focused && focused.dataset.key;
  if (key) node.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return node;
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const heading = (title, purpose) => h(".heading", h("h1", title), h("p.muted", purpose));

export const labelled = (label, control, hint) =>
  h(".stack.tight", h("label.labelled", h("span", label), control), hint && h("p.muted", hint));

export function select(choices, chosen, properties) {
  const options = Object.entries(choices).map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", properties, options);
}

export function debounced(action, delay = 180) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  };
}

// Of several overlapping requests, only the last one asked may show its answer.
export function latest() {
  let turn = 0;
  return async (request, show, fail = (error) => toast(error.message)) => {
    const mine = ++turn;
    try {
      const answer = await request;
      if (mine === turn) show(answer);
    } catch (error) {
      if (mine === turn) fail(error);
    }
  };
}

export function marked(text, phrase) {
  const literal = phrase.trim().replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const found = literal && new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, "iu").exec(text);
  if (!found) return [text];
  return [text.slice(0, found.index), h("mark", found[0]), text.slice(found.index + found[0].length)];
}

let toastTimer;
export function toast(message) {
  const node = fill(document.getElementById("toast"), message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(node), 6000);
}

// A modal form. It stays open if `submit` gives false, and with the reason if it throws.
export function ask(title, content, action, submit, ...more) {
  const error = h("p.error", { role: "alert" });
  const close = () => dialog.close();
  let busy = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    fill(error);
    try {
      if ((await submit()) !== false) close();
    } catch (failure) {
      fill(error, failure.message);
    }
    busy = false;
  };
  const buttons = h(".row", submit && h("button.primary", { type: "submit" }, action), more, h("button", { onclick: close }, submit ? "Cancel" : "Close"));
  const form = h("form", { onsubmit }, h("h2", title), h(".stack.body", content), h(".stack", error, buttons));
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

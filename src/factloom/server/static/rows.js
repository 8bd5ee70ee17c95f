// The rows in hand, typed in a form, pasted or uploaded. Write and Gaps share them.

import { debounced, fill, h } from "./dom.js";
import { session, upload } from "./session.js";

const LARGEST_FORM = 24;

let panel;

// One panel, which moves to the page that asks for it.
export function rowsPanel(onchange) {
  panel ??= build();
  panel.onchange = onchange;
  return panel;
}

function build() {
  const { fields, flat } = session.state;
  const changed = debounced(() => panel.onchange());
  let mode = flat && fields.length <= LARGEST_FORM ? "form" : "paste";
  let uploaded = null;

  const pairs = h(".pairs", { oninput: changed });
  const addField = (name, values = []) => {
    const list = `values-${pairs.children.length}`;
    const input = h("input", { name, list, autocomplete: "off" });
    pairs.append(h("label", h("span", name), input), h("datalist", { id: list }, values.map((value) => h("option", { value }))));
    return input;
  };
  fields.slice(0, LARGEST_FORM).forEach((field) => addField(field.name, field.values));
  const extra = h("input.grow", { placeholder: "Another field", "aria-label": "Name of another field" });
  const onsubmit = (event) => {
    event.preventDefault();
    if (extra.value.trim()) addField(extra.value.trim()).focus();
    extra.value = "";
  };

  const placeholder = flat ? `${fields.slice(0, 4).map((field) => field.name).join(",")}\n…` : '{"field": "value"}';
  const pasted = h("textarea.code.sheet", { rows: 12, spellcheck: false, placeholder, "aria-label": "Rows", oninput: changed });
  const chosen = h("p.muted", "CSV, TSV, Excel, JSON, JSON Lines, Parquet or XML.");
  const onchange = async () => {
    const [picked] = file.files;
    if (!picked) return;
    uploaded = await upload(picked);
    fill(chosen, picked.name);
    file.value = ""; // so that the same file can be chosen again once it is mended
    panel.onchange();
  };
  const file = h("input", { type: "file", hidden: true, onchange });

  const views = {
    form: ["One row", h(".stack", pairs, h("form.row", { onsubmit }, extra, h("button", { type: "submit" }, "Add")))],
    paste: ["Paste", h(".stack.tight", pasted, h("p.muted", "Cells from a spreadsheet with their header, CSV, or JSON."))],
    upload: ["File", h(".stack.tight", file, h("button", { onclick: () => file.click() }, "Choose a file…"), chosen)],
  };
  const node = h("section.card.stack", { "aria-label": "Input" });
  const draw = () => {
    const choose = (next) => () => {
      mode = next;
      draw();
      panel.onchange();
    };
    const tabs = Object.entries(views).map(([id, [label]]) => h("button.grow", { "aria-pressed": id === mode, "data-key": id, onclick: choose(id) }, label));
    fill(node, h(".row", tabs), views[mode][1]);
  };
  draw();

  // The rows as a file for the server to read, or null if there are none.
  async function sheet() {
    if (mode === "upload") return uploaded;
    const filled = [...pairs.querySelectorAll("input")].filter((input) => input.value.trim());
    const row = filled.length ? JSON.stringify(Object.fromEntries(filled.map((input) => [input.name, input.value]))) : "";
    const text = mode === "form" ? row : pasted.value;
    return text.trim() ? upload(new Blob([text])) : null;
  }
  return { node, sheet };
}

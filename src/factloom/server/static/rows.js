// The rows in hand, typed in a form, pasted or uploaded. Write, Gaps and every preview share them.

import { debounced, fill, h, select } from "./dom.js";
import { lasting, session, upload } from "./session.js";

const LARGEST_FORM = 24;
const DECIMALS = { "": "Work it out", point: "Point: 1,234.5", comma: "Comma: 1.234,5" };
const DATES = { "": "Work it out", dmy: "Day first", mdy: "Month first" };

let panel;

// One panel, which moves to the page that asks for it.
export function rowsPanel(onchange) {
  panel ??= build();
  if (onchange) panel.onchange = onchange;
  panel.update();
  return panel;
}

// The rows and the options that an edit is tried with.
export async function inHand() {
  const { sheet, options } = rowsPanel();
  return { sheet: await sheet(), options: { ...options } };
}

// Controls for what a file cannot always tell. `onchange` hears of each choice.
export function readingControls(chosen, onchange = () => {}) {
  const control = (label, name, choices) => h("label", h("span", label),
    select(choices, chosen[name] ?? "", { onchange: ({ target }) => onchange((chosen[name] = target.value || null)) }));
  return h("details", h("summary.muted", "Numbers and dates"), h(".pairs", control("Decimal mark", "decimal", DECIMALS), control("Dates", "dates", DATES)));
}

// A typed row goes as a spreadsheet's cells would, so that it is read just as a pasted one is.
const asCells = (lines) => lines.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join("\t")).join("\n");

function build() {
  const { flat, fields } = session.state;
  const kept = lasting("rows", { mode: flat && fields.length <= LARGEST_FORM ? "form" : "paste", typed: [], pasted: "" });
  const [reading, uploaded] = [lasting("reading"), lasting("upload", { file: null })];
  const changed = debounced(() => panel.onchange?.());

  const pairs = h(".pairs");
  pairs.oninput = () => {
    kept.typed = [...pairs.querySelectorAll("input")].filter((input) => input.value.trim()).map((input) => [input.name, input.value]);
    changed();
  };
  const addField = (name, values = []) => {
    const list = `values-${pairs.children.length}`;
    const input = h("input", { name, list, autocomplete: "off", value: new Map(kept.typed).get(name) ?? "" });
    pairs.append(h("label", h("span", name), input), h("datalist", { id: list }, values.map((value) => h("option", { value }))));
    return input;
  };
  const extra = h("input.grow", { placeholder: "Another field", "aria-label": "Name of another field" });
  const onsubmit = (event) => {
    event.preventDefault();
    if (extra.value.trim()) addField(extra.value.trim()).focus();
    extra.value = "";
  };

  const pasted = h("textarea.code.sheet", { rows: 10, spellcheck: false, value: kept.pasted, "aria-label": "Rows", oninput: () => changed((kept.pasted = pasted.value)) });
  const chosen = h("p.muted", uploaded.file?.name ?? "CSV, TSV, Excel, JSON, JSON Lines, Parquet or XML.");
  const onchange = async () => {
    const [picked] = file.files;
    if (!picked) return;
    uploaded.file = await upload(picked);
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
  const controls = readingControls(reading, changed);
  const draw = () => {
    const choose = (mode) => () => {
      kept.mode = mode;
      draw();
      panel.onchange();
    };
    const tabs = Object.entries(views).map(([id, [label]]) => h("button", { "aria-pressed": id === kept.mode, "data-key": id, onclick: choose(id) }, label));
    fill(node, h(".row.tabs", tabs), views[kept.mode][1], controls);
  };
  draw();

  // The form follows the model's fields, and keeps whatever was typed.
  let drawn;
  function update() {
    const offered = session.state.fields.slice(0, LARGEST_FORM).map(({ name, values }) => [name, values]);
    if (drawn === (drawn = JSON.stringify(offered))) return;
    fill(pairs);
    new Map([...offered, ...kept.typed.filter(([name]) => !new Map(offered).has(name)).map(([name]) => [name, []])]).forEach((values, name) => addField(name, values));
    pasted.placeholder = session.state.flat ? `${offered.slice(0, 4).map(([name]) => name).join(",")}\n…` : '{"field": "value"}';
  }

  // The rows as a file for the server to read, or null if there are none.
  async function sheet() {
    if (kept.mode === "upload") return uploaded.file && { ...uploaded.file, ...reading };
    if (kept.mode === "paste") return kept.pasted.trim() ? { ...(await upload(new Blob([kept.pasted]))), ...reading } : null;
    const cells = asCells([0, 1].map((side) => kept.typed.map((pair) => pair[side])));
    return kept.typed.length ? { ...(await upload(new Blob([cells]))), ...reading, format: "tsv" } : null;
  }
  return { node, sheet, update, options: lasting("options", { method: "auto", variety: 0.5, seed: 0 }) };
}

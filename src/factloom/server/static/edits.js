// Edits: all that is in force, as a list and as the file itself.

import { fill, h, heading } from "./dom.js";
import { banPhrase, setCondition, writeTemplate } from "./forms.js";
import { change, remove, reporting, save, session } from "./session.js";

export function editsPage() {
  const list = h("ul.card.list", { "aria-label": "Edits in force" });
  const stale = h(".stack.tight");
  const error = h("p.error", { role: "alert" });
  const file = h("textarea.code", { rows: 24, spellcheck: false, "aria-label": "edits.toml" });
  // What the box was filled from. Unsaved typing keeps its old revision, so it cannot overwrite a newer edit.
  let loaded = null;

  const only = h("input", { type: "checkbox" });
  only.onchange = reporting(() =>
    change({ do: "only_approved", on: only.checked }, only.checked ? "Only approved templates are used." : "All templates are used.").finally(update));

  function load() {
    loaded = session.state;
    file.value = loaded.file;
    fill(error);
  }

  async function saveFile() {
    try {
      await save("file", { text: file.value, revision: loaded.revision }, "Saved.");
      load();
    } catch (failure) {
      fill(error, failure.message);
    }
  }

  const entry = (edit) => h("li.entry",
    h(".grow", h("strong", edit.label), edit.texts.map((text) => h("p.code", text))),
    h("button.quiet.edit", { "aria-label": `Remove: ${edit.texts[0] ?? edit.label}`, "data-key": "remove", onclick: reporting(() => remove(edit)) }, "Remove"));

  function update() {
    const { state } = session;
    fill(list, state.edits.map(entry), !state.edits.length && h("li.empty", "No wording has been edited yet."));
    fill(stale, state.stale.map((report) => h("p.notice", report)));
    only.checked = state.only_approved;
    only.disabled = file.readOnly = state.read_only;
    if (!loaded || file.value === loaded.file.replaceAll("\r\n", "\n")) load();
  }

  const tools = h(".row.edit", [["Ban a phrase…", banPhrase], ["Add a template…", writeTemplate], ["Set a condition…", setCondition]]
    .map(([label, form]) => h("button", { onclick: () => form() }, label)));
  const source = h(".stack", h(".row", h("h2.grow", "edits.toml"), h("button.edit", { onclick: load }, "Discard typing"), h("button.primary.edit", { onclick: saveFile }, "Save")), error, file);
  return {
    node: h("div", heading("Edits", "They apply at once to every method, and survive relearning."),
      h(".editing", h(".stack", tools, stale, list, h("label.row", only, "Use only the templates that I approved or wrote")), source)),
    update,
  };
}

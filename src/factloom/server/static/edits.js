// Edits: all that is in force, as a list and as the file itself.

import { fill, h, heading } from "./dom.js";
import { propose, putting, remove } from "./editing.js";
import { banPhrase, declareTrue, setCondition, writeTemplate } from "./forms.js";
import { claims, plainly, template } from "./pieces.js";
import { lasting, session } from "./session.js";

function entry(edit) {
  const { label, texts, sentence } = edit;
  return h("li.entry",
    h(".grow", h("strong", label), sentence.length > 0 && [h("p", template(sentence)), claims(sentence)], texts.map((text) => h("p.muted", text))),
    h("button.quiet.edit", { "aria-label": `Remove: ${plainly(sentence) || texts[0] || label}`, "data-key": "remove", onclick: () => remove(edit) }, "Remove"));
}

export function editsPage() {
  const list = h("ul.card.list", { "aria-label": "Edits in force" });
  const stale = h(".stack.tight");
  const note = h("p.notice");
  const file = h("textarea.code", { rows: 24, spellcheck: false, "aria-label": "edits.toml" });
  // Unsaved typing, and the file that it was typed over. The server merges it with any edit made since.
  const typing = lasting("typing", { base: "", text: null });

  file.oninput = () => (typing.text = file.value);
  const discard = () => {
    typing.text = null;
    update();
  };
  const save = () => propose({ title: "Save edits.toml", edit: () => ({ base: typing.base, text: file.value }), onsaved: discard });

  const only = h("input", { type: "checkbox" });
  only.onclick = (event) => {
    const on = only.checked;
    event.preventDefault();
    propose({ title: on ? "Use only approved templates" : "Use all templates", edit: () => putting(["only_approved"], on || null) });
  };

  function update() {
    const { state } = session;
    fill(list, state.edits.map(entry), !state.edits.length && h("li.empty", "Nothing has been edited yet."));
    fill(stale, state.stale.map((report) => h("p.notice", report)));
    only.checked = state.only_approved;
    only.disabled = file.readOnly = state.read_only;
    if (typing.text === null) typing.base = state.file;
    fill(note, typing.base !== state.file && "Other edits were saved since you began to type. Saving keeps them too.");
    file.value = typing.text ?? state.file;
  }

  const forms = { "Ban a phrase…": banPhrase, "Add a template…": writeTemplate, "Set a condition…": setCondition, "Always true…": declareTrue };
  const tools = h(".row.edit", Object.entries(forms).map(([label, form]) => h("button", { onclick: () => form() }, label)));
  const source = h(".stack", h(".row", h("h2.grow", "edits.toml"), h("button.edit", { onclick: discard }, "Discard typing"), h("button.primary.edit", { onclick: save }, "Save…")), note, file);
  return {
    node: h("div", heading("Edits", "They apply at once to every method, and survive relearning."),
      h(".editing", h(".stack", tools, stale, list, h("label.entry", only, "Use only the templates that I approved or wrote")), source)),
    update,
  };
}

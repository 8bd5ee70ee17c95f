// The forms for edits that can be made from more than one page.

import { ask, h, labelled } from "./dom.js";
import { add, session } from "./session.js";

const hint = () => ["For example ", h("code", 'size = "large"'), " or ", h("code", "sales > costs"), "."];
const line = (value, required = true) => h("input.code", { value, required, autocomplete: "off", spellcheck: false });

export function banPhrase(phrase = "") {
  const words = h("input", { value: phrase.replace(/[\\{}[\]|]/g, "\\$&"), required: true, autocomplete: "off" });
  const note = "No text will use it, in any capitals. A row's own values are never changed.";
  ask("Ban a phrase", labelled("Phrase", words, note), "Ban", () => add("ban", words.value.trim(), `Banned “${words.value.trim()}”.`));
  words.select();
}

// Adds a template, or rewords the one that it `replaces`.
export function writeTemplate({ text = "", replaces } = {}) {
  const sentence = h("textarea.code", { value: text, rows: 3, required: true });
  sentence.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    sentence.form.requestSubmit();
  };
  const when = line("", false);
  const insert = (name) => () => {
    sentence.setRangeText(`{${name.replace(/[\\{}[\]|+*,=]/g, "\\$&")}}`, sentence.selectionStart, sentence.selectionEnd, "end");
    sentence.focus();
  };
  const fields = session.state.fields.slice(0, 16).map(({ name }) => h("button.quiet", { tabIndex: -1, onclick: insert(name) }, h("span.slot", name)));
  const content = [
    labelled("Template", sentence, "One sentence. Put a field's name in braces where its value goes."),
    h(".row.tight", fields),
    labelled("Only when (optional)", when, hint()),
  ];
  ask(replaces ? "Reword a template" : "Add a template", content, "Save", () => {
    const entry = { text: sentence.value.trim(), ...(when.value.trim() && { when: when.value.trim() }), ...(replaces && { replaces }) };
    return add("templates", Object.keys(entry).length > 1 ? entry : entry.text, replaces ? "Reworded." : "Template added.");
  });
}

// Sets a condition on a whole template or, without one, on a phrase.
export function setCondition(template) {
  const phrase = line("");
  const when = line("");
  const content = [template ? h("p.code", template) : labelled("Phrase", phrase), labelled("Only when", when, hint())];
  ask("Set a condition", content, "Save", () =>
    add("conditions", { ...(template ? { template } : { phrase: phrase.value.trim() }), when: when.value.trim() }, "Condition set."));
}

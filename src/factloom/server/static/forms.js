// The forms for edits that can be made from more than one page.

import { h, labelled, select } from "./dom.js";
import { adding, propose } from "./editing.js";
import { session } from "./session.js";

const hint = () => ["For example ", h("code", 'size = "large"'), " or ", h("code", "sales > costs"), "."];
const line = (value, required = true) => h("input", { value, required, autocomplete: "off", spellcheck: false });
const typed = (box) => box.value.trim();

export const escaped = (words) => words.replace(/[\\{}[\]|]/g, "\\$&");
export const slotFor = (name) => `{${name.replace(/[\\{}[\]|+*,=]/g, "\\$&")}}`;

export function banPhrase(phrase = "") {
  const words = line(escaped(phrase));
  const content = labelled("Phrase", words, "No text will use it, in any capitals. A row's own values are never changed.");
  propose({ title: "Ban a phrase", content, action: "Ban", edit: () => typed(words) && adding("ban", typed(words)), done: "Banned." });
  words.select();
}

export function declareTrue(phrase = "") {
  const words = line(phrase);
  const note = "Every sentence that was set aside for this phrase alone is then used. One that is nothing but the phrase is added to each text.";
  const edit = () => typed(words) && adding("always", typed(words));
  propose({ title: "Declare a phrase always true", content: labelled("Phrase", words, note), edit, done: "Declared true." });
}

// Adds a template, or rewords the one that it `replaces`.
export function writeTemplate({ text = "", replaces, title = replaces ? "Reword a template" : "Add a template" } = {}) {
  const sentence = h("textarea.code", { value: text, rows: 3, required: true });
  sentence.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    sentence.form.requestSubmit();
  };
  const when = line("", false);
  const insert = (name) => () => {
    sentence.setRangeText(slotFor(name), sentence.selectionStart, sentence.selectionEnd, "end");
    sentence.dispatchEvent(new Event("input", { bubbles: true }));
    sentence.focus();
  };
  const fields = session.state.fields.slice(0, 16).map(({ name }) => h("button.quiet", { tabIndex: -1, onclick: insert(name) }, h("span.slot", name)));
  const content = [
    labelled("Template", sentence, "One sentence. Put a field's name in braces where its value goes."),
    h(".row.tight", fields),
    labelled("Only when (optional)", when, hint()),
  ];
  const edit = () => {
    if (!typed(sentence) || (typed(sentence) === replaces && !typed(when))) return null;
    const more = { ...(typed(when) && { when: typed(when) }), ...(replaces && { replaces }) };
    return adding("templates", Object.keys(more).length ? { text: typed(sentence), ...more } : typed(sentence));
  };
  propose({ title, content, edit });
}

// Sets a condition on a whole template or, without one, on a phrase.
export function setCondition(template) {
  const [phrase, when] = [line(""), line("")];
  const field = select({ "": "Any field", ...Object.fromEntries(session.state.fields.map(({ name }) => [name, name])) }, "", {});
  const content = [
    template ? h("p.code", template) : [labelled("Phrase", phrase), labelled("Where it speaks of", field)],
    labelled("Only when", when, hint()),
  ];
  const wording = () => (template ? { template } : { phrase: typed(phrase), ...(field.value && { field: field.value }) });
  const edit = () => typed(when) && (template || typed(phrase)) && adding("conditions", { ...wording(), when: typed(when) });
  propose({ title: "Set a condition", content, edit, done: "Condition set." });
}

// Fields: whether each is said, its format, and the words for its values.

import { ask, counted, fill, h, heading, labelled, select } from "./dom.js";
import { change, session } from "./session.js";

const LEARNED = { usual: "usually said", context: "context", never: "never said" };
const SAY = { "": "As learned", required: "Required: a text without it is partial", optional: "Optional: a text without it is complete", never: "Never said" };

function editField({ name, values, edit }) {
  const say = select(SAY, edit?.say ?? "", {});
  const format = h("input.code", { value: edit?.format ?? "", placeholder: "As learned" });
  const wording = edit?.wording ?? {};
  const pairs = h(".pairs");
  const addPair = (value = "") => pairs.append(
    h("input", { value, "aria-label": "Value", placeholder: "Value" }),
    h("input", { value: Object.hasOwn(wording, value) ? wording[value] : "", "aria-label": `Words for ${value || "the value"}`, placeholder: "As learned" }));
  new Set([...Object.keys(wording), ...values.slice(0, 8).map((value) => value.toLowerCase()), ""]).forEach((value) => addPair(value));

  const content = [
    labelled("Say", say),
    labelled("Format", format, ["For example ", h("code", "#,##0.00"), " for a number."]),
    h(".labelled", h("span", "Wording: what to print for a value"), pairs),
    h("div", h("button.quiet", { onclick: () => addPair() }, "Another value")),
  ];
  ask(`The field ${name}`, content, "Save", () => {
    const typed = [...pairs.children].map((input) => input.value.trim());
    const given = typed.flatMap((value, n) => (n % 2 === 0 && value && typed[n + 1] ? [[value, typed[n + 1]]] : []));
    const spec = format.value.trim() || (edit?.format === "" ? "" : null);
    return change({ do: "field", name, say: say.value || null, format: spec, wording: Object.fromEntries(given) }, "Field saved.");
  });
}

function entry(field) {
  const { name, rows, said, role, sayable, edit } = field;
  const set = edit ? [edit.say, edit.format && `format ${edit.format}`, ...Object.entries(edit.wording).map(([value, words]) => `${value} → ${words}`)] : [];
  return h("tr",
    h("th", { scope: "row" }, h("span.slot", name)),
    h("td", rows ? `${Math.round((100 * said) / rows)}% of ${counted(rows, "row")}` : "Not in the archive"),
    h("td", rows > 0 && (sayable || role !== "usual" ? LEARNED[role] : h("span.badge.warn", "no wording found"))),
    h("td", h(".row", set.filter(Boolean).map((label) => h("span.badge.good", label)))),
    h("td.edit.end", h("button.quiet", { "aria-label": `Edit ${name}`, "data-key": name, onclick: () => editField(field) }, "Edit…")));
}

export function fieldsPage() {
  const body = h("tbody");
  const head = h("thead", h("tr", ["Field", "Said in", "Learned as", "Your edits"].map((title) => h("th", title)), h("td.edit")));
  return {
    node: h(".narrow", heading("Fields", "What the archive does with each field. A context field may steer the wording, but need not be said."), h(".card.scrolls", h("table", head, body))),
    update: () => fill(body, session.state.fields.map(entry)),
  };
}

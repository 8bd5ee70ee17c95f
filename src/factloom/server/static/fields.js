// Fields: whether each is said, its format, and the words for its values.

import { counted, fill, h, heading, labelled, select } from "./dom.js";
import { propose, putting } from "./editing.js";
import { session } from "./session.js";

const LEARNED = { usual: "usually said", context: "context", never: "never said" };
const SAY = { "": "As learned", required: "Required: a text without it is partial", optional: "Optional: a text without it is complete", never: "Never said" };

function editField({ name, values, formats, edit }) {
  const say = select(SAY, edit?.say ?? "", {});
  const learned = formats.length === 1 ? formats[0] : "";
  const opening = edit?.format ?? learned;
  const format = h("input.code", { value: opening, placeholder: "As learned" });
  const wording = new Map(Object.entries(edit?.wording ?? {}));
  const pairs = h(".pairs");
  const addPair = (value = "") => pairs.append(
    h("input", { value, "aria-label": "Value", placeholder: "Value" }),
    h("input", { value: wording.get(value) ?? "", "aria-label": `Words for ${value || "the value"}`, placeholder: "As learned" }));
  new Set([...wording.keys(), ...values.slice(0, 4).map((value) => value.toLowerCase()), ""]).forEach((value) => addPair(value));

  const hint = formats.length
    ? ["Learned: ", formats.map((one, n) => [n > 0 && " and ", h("code", one)]), ". A format replaces all of this, so keep any currency sign and unit."]
    : ["Values are printed as they stand. ", h("code", "#,##0.0"), " would round a number to one decimal."];
  const content = [
    h(".halves", labelled("Say", say), labelled("Format", format)),
    h("p.muted", hint),
    h(".labelled", h("span", "Wording: what to print for a value"), pairs),
    h("div", h("button.quiet", { onclick: () => addPair() }, "Another value")),
  ];
  // Only what was touched is sent, so that a colleague's change to the rest stays.
  const changes = () => {
    const typed = [...pairs.children].map((input) => input.value.trim());
    const words = new Map(typed.flatMap((value, n) => (n % 2 === 0 && value && typed[n + 1] ? [[value.toLowerCase(), typed[n + 1]]] : [])));
    const spec = format.value.trim();
    const touched = [
      say.value !== (edit?.say ?? "") && putting(["fields", name, "say"], say.value || null),
      spec !== opening && putting(["fields", name, "format"], spec && spec !== learned ? spec : null),
      JSON.stringify([...words]) !== JSON.stringify([...wording]) && putting(["fields", name, "wording"], Object.fromEntries(words)),
    ].filter(Boolean);
    return touched.length > 0 && touched;
  };
  propose({ title: `Edit the field ${name}`, content, edit: changes, done: "Field saved." });
}

function entry(field) {
  const { name, rows, said, role, sayable, formats, settings } = field;
  // A list gives a row several values, and each is counted.
  const usage = rows ? `Said for ${Math.round((100 * said) / rows)}% of ${counted(rows, "value")} · ` : "Not in the archive";
  return h("li.entry",
    h(".stack.tight.grow",
      h(".row", h("span.slot", name), formats.map((format) => h("code", format)), settings.map((label) => h("span.badge.good", label))),
      h("p.muted", usage, rows > 0 && (sayable || role !== "usual" ? LEARNED[role] : h("span.badge.warn", "no wording found")))),
    h("button.edit", { "aria-label": `Edit ${name}`, "data-key": name, onclick: () => editField(field) }, "Edit…"));
}

export function fieldsPage() {
  const list = h("ul.card.list", { "aria-label": "Fields" });
  return {
    node: h(".narrow", heading("Fields", "What the archive does with each field. A context field may steer the wording, but need not be said."), list),
    update: () => fill(list, session.state.fields.map(entry)),
  };
}

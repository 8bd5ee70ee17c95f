// Set aside: what vetting held back, and why.

import { counted, debounced, fill, h, heading, latest, marked, select } from "./dom.js";
import { writeTemplate } from "./forms.js";
import { add, change, get, reporting, session } from "./session.js";
import { claims, editsOn, examplesToggle, template } from "./templates.js";

const STEP = 40;
const MOST = 200;

// A held phrase is quoted with its values. This is the longest end of it that the template has as words.
function wording(phrase, pieces) {
  const words = phrase.split(" ");
  const ends = words.flatMap((_, cut) => [words.slice(0, words.length - cut), words.slice(cut)]).map((end) => end.join(" "));
  return ends.find((end) => pieces.some(({ text, slot }) => !slot && marked(text, end).length > 1)) ?? "";
}

export function heldPage() {
  const turn = latest();
  const search = h("input.grow", { type: "search", placeholder: "Search words or fields", "aria-label": "Search" });
  const filter = h("span");
  const all = h("button.edit", { hidden: true });
  const total = h("span.muted");
  const list = h("ul.card.list", { "aria-label": "Held back" });
  let count = STEP, why = "";

  function entry(item) {
    const { text, pieces, uses, sources, edits, phrase, reason } = item;
    const [toggle, quotes] = examplesToggle(sources, phrase);
    const actions = !edits.length && [
      h("button.quiet.edit", { onclick: () => writeTemplate({ text }) }, "Add with changes…"),
      h("button.edit", { "data-key": text, onclick: reporting(() => add("approve", text, "Approved.")) }, "Approve"),
    ];
    return h("li.stack.tight", h("p", template(pieces, wording(phrase, pieces))), claims(pieces), editsOn(item, text),
      h(".row", h("span.muted.grow", h("strong", `“${phrase}”`), `: ${reason} · ${counted(uses, "use")}`), toggle, actions), quotes);
  }

  function update() {
    const { reasons } = session.state;
    if (!Object.hasOwn(reasons, why)) why = "";
    const choices = Object.entries(reasons).map(([reason, number]) => [reason, `${reason} (${number.toLocaleString("en")})`]);
    const onchange = ({ target }) => update(([why, count] = [target.value, STEP]));
    fill(filter, select({ "": "Every reason", ...Object.fromEntries(choices) }, why, { "aria-label": "Reason", "data-key": "reason", onchange }));
    turn(get("set-aside", { search: search.value, reason: why, count }), (page) => {
      fill(total, counted(page.total, "sentence"));
      // Only what the editor has searched for, and can see, is approved at one stroke.
      const waiting = [...new Set(page.items.filter((item) => !item.edits.length).map((item) => item.text))].slice(0, MOST);
      fill(all, `Approve these ${waiting.length}`).hidden = !search.value.trim() || waiting.length < 2;
      all.onclick = reporting(() => change(waiting.map((entry) => ({ do: "add", to: "approve", entry })), `Approved ${waiting.length} sentences.`));
      fill(list, page.items.map(entry),
        page.items.length < page.total && h("li", h("button", { "data-key": "more", onclick: () => update((count += STEP)) }, "Show more")),
        !page.total && h("li.empty", search.value ? "Nothing matches." : "Nothing was held back."));
    });
  }

  search.oninput = debounced(() => update((count = STEP)));
  const purpose = "No field supports this wording, so it is not used. Approve a sentence only if it is true of every row that could fill it.";
  return { node: h(".narrow", heading("Set aside", purpose), h(".stack", h(".row", search, filter, total, all), list)), update };
}

// Set aside: what vetting held back, and why.

import { counted, debounced, fill, h, heading, latest, marked, select } from "./dom.js";
import { adding, propose } from "./editing.js";
import { declareTrue, escaped, writeTemplate } from "./forms.js";
import { claims, template } from "./pieces.js";
import { get, session } from "./session.js";
import { editsOn, examplesToggle } from "./templates.js";

const STEP = 40;
const MOST = 200;

// A held phrase is quoted with its values. This is the longest end of it that the template has as words.
function wording(phrase, pieces) {
  const words = phrase.split(" ");
  const ends = words.flatMap((_, cut) => [words.slice(0, words.length - cut), words.slice(cut)]).map((end) => end.join(" "));
  return ends.find((end) => pieces.some(({ text, slot }) => !slot && marked(text, end).length > 1)) ?? "";
}

function approve(items) {
  const content = items.length > 1 ? h("p", counted(items.length, "sentence")) : h("p", template(items[0].pieces));
  propose({ title: "Approve", content, action: "Approve", edit: () => items.map(({ text }) => adding("approve", text)), done: "Approved." });
}

export function heldPage() {
  const turn = latest();
  const search = h("input.grow", { type: "search", placeholder: "Search words or fields", "aria-label": "Search" });
  const filter = h(".filter");
  const all = h("button.edit", { hidden: true });
  const total = h("span.muted");
  const list = h("ul.card.list", { "aria-label": "Held back" });
  let count = STEP, why = "";

  function entry(item) {
    const { text, pieces, uses, sources, edits, phrase, reason, released } = item;
    const [toggle, quotes] = examplesToggle(sources, phrase);
    const words = wording(phrase, pieces);
    const replaced = edits.some((edit) => edit.sentence.length > 0 && edit.bans);
    const actions = !released && !replaced && [
      h("button.quiet.edit", { onclick: () => writeTemplate({ text, replaces: text, title: "Add with changes" }) }, "Add with changes…"),
      words && h("button.quiet.edit", { onclick: () => declareTrue(escaped(words)) }, "Always true…"),
      h("button.edit", { "data-key": text, onclick: () => approve([item]) }, "Approve"),
    ];
    return h(replaced ? "li.stack.tight.struck" : "li.stack.tight",
      h("p.learned", template(pieces, words), released && [" ", h("span.badge.good", "In use")]), claims(pieces), editsOn(item, text),
      h("p.muted", h("strong", `“${phrase}”`), `: ${reason} · ${counted(uses, "use")}`), h(".row.tight.end", toggle, actions), quotes);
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
      const waiting = page.items.filter((item) => !item.released && !item.edits.length).slice(0, MOST);
      fill(all, `Approve these ${waiting.length}`).hidden = !search.value.trim() || waiting.length < 2;
      all.onclick = () => approve(waiting);
      fill(list, page.items.map(entry),
        page.items.length < page.total && h("li", h("button", { "data-key": "more", onclick: () => update((count += STEP)) }, "Show more")),
        !page.total && h("li.empty", search.value ? "Nothing matches." : "Nothing was held back."));
    });
  }

  search.oninput = debounced(() => update((count = STEP)));
  const purpose = "No field supports this wording, so it is not used. Approve a sentence only if it is true of every row that could fill it.";
  return { node: h(".narrow", heading("Set aside", purpose), h(".stack", h(".row", search, filter, total, all), list)), update };
}

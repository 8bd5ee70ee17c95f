// How a template, its edits and its examples are shown on every page.

import { fill, h, marked } from "./dom.js";
import { get, remove, reporting } from "./session.js";

const EXAMPLES = 4;

export function template(pieces, phrase = "") {
  return h("span.template", pieces.map(({ text, slot, claim }) => {
    const content = slot ? h("span.slot", text) : marked(text, phrase);
    return claim ? h("span.claim", { title: claim }, content) : content;
  }));
}

export function claims(pieces) {
  const found = [...new Set(pieces.map((piece) => piece.claim).filter(Boolean))];
  return found.length > 0 && h("p.muted", found.join("; "));
}

export function editsOn({ edits }, key) {
  return edits.map((edit) => h(".row.tight",
    h(`span.badge.${edit.bans ? "bad" : "good"}`, edit.label),
    h("button.quiet.edit", { "data-key": key, onclick: reporting(() => remove(edit)) }, "Take back")));
}

export async function examples(ids, highlight = (text) => text) {
  const found = await get("sources", ids.slice(0, EXAMPLES).map((id) => ["id", id]));
  return found.map(({ id, text }) => h("blockquote", highlight(text), " ", h("span.muted", `(text ${id})`)));
}

// A button, and the place where it opens the archive texts.
export function examplesToggle(ids, phrase = "") {
  const place = h(".stack.tight", { hidden: true });
  const onclick = reporting(async () => {
    fill(place, await examples(ids, (text) => marked(text, phrase)));
    button.ariaExpanded = place.hidden;
    place.hidden = !place.hidden;
  });
  const button = h("button.quiet", { "aria-expanded": false, onclick }, "Examples");
  return [button, place];
}

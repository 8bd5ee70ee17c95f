// How the edits and the examples of a template are shown on every page.

import { fill, h, marked } from "./dom.js";
import { remove } from "./editing.js";
import { claims, template } from "./pieces.js";
import { get, reporting } from "./session.js";

const EXAMPLES = 4;

export function editsOn({ edits }, key) {
  return edits.map((edit) => [
    edit.sentence.length > 0 && h(".own", h("p", template(edit.sentence)), claims(edit.sentence)),
    h(".row.tight", h(`span.badge.${edit.bans && !edit.sentence.length ? "bad" : "good"}`, edit.label),
      h("button.quiet.edit", { "data-key": key, onclick: () => remove(edit) }, "Take back")),
  ]);
}

// The paragraph or line of a text that has the first of these phrases to be found, or else all of it.
function excerpt(text, phrases) {
  const lines = text.split("\n");
  return phrases.flatMap((phrase) => lines.map((line) => marked(line, phrase))).find((found) => found.length > 1) ?? text;
}

export async function examples(ids, phrases) {
  const found = await get("sources", ids.slice(0, EXAMPLES).map((id) => ["id", id]));
  return found.map(({ id, text }) => h("blockquote", excerpt(text, phrases), " ", h("span.muted", `(text ${id})`)));
}

// A button, and the place where it opens the archive texts.
export function examplesToggle(ids, phrase = "") {
  const place = h(".stack.tight", { hidden: true });
  const onclick = reporting(async () => {
    fill(place, await examples(ids, [phrase]));
    button.ariaExpanded = place.hidden;
    place.hidden = !place.hidden;
  });
  const button = h("button.quiet", { "aria-expanded": false, onclick }, "Examples");
  return [button, place];
}

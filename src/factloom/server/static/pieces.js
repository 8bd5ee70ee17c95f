// A template as words and slots, and what it claims.

import { h, marked } from "./dom.js";

export function template(pieces, phrase = "") {
  return h("span.template", pieces.map(({ text, slot, claim }) => {
    const content = slot ? h("span.slot", text) : marked(text, phrase);
    return claim ? h("span.claim", { title: claim }, content) : content;
  }));
}

export function claims(pieces) {
  const all = [...new Set(pieces.map((piece) => piece.claim).filter(Boolean))];
  const found = all.filter((claim) => !all.some((other) => other.endsWith(`, ${claim}`)));
  return found.length > 0 && h("p.muted", found.join("; "));
}

export const plainly = (pieces) => pieces.map((piece) => piece.text).join("");

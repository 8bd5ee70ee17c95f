// Texts whose words can be pointed at, and the panel that tells where a word came from.

import { fill, h, latest } from "./dom.js";
import { banPhrase } from "./forms.js";
import { examples } from "./templates.js";

const EDITS = "edits.toml";
const PLAIN = "plain wording";
const WORDS = /([\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’.,:-][\p{L}\p{N}\p{M}]+)*)/u;

export function tracePanel() {
  const node = h("aside.card.stack.trace", { "aria-label": "Source", "aria-live": "polite" });
  const turn = latest();
  let pinned = null;

  function unmark() {
    document.querySelectorAll(".pointed").forEach((old) => old.classList.remove("pointed"));
  }

  function clear() {
    pinned = null;
    unmark();
    node.classList.remove("open");
    fill(node, h("h3", "Source"), h("p.muted", "Point at a word to see its field, or the archive texts that it came from. Click it to keep it here. Underlined words state a fact of the row."));
  }

  function point(word) {
    const { element, span, values } = word;
    unmark();
    [element, element.parentNode].forEach((part) => part.classList.add("pointed"));
    const quotes = h(".stack");
    fill(node,
      h(".row", h("h3.grow", "Source"),
        word.bannable && h("button.edit", { onclick: () => banPhrase(element.textContent) }, `Ban “${element.textContent}”…`),
        h("button.quiet.shut", { "aria-label": "Close the source", onclick: clear }, "✕")),
      h("p.template", `“${element.parentNode.textContent.trim()}”`),
      span.fields.map((path) => h("p", "From the field ", h("span.slot", path), values[path] && [": ", h("strong", values[path])])),
      span.sources.includes(EDITS) && h("p", "Wording from ", h("a", { href: "#edits" }, "your edits"), "."),
      span.sources.includes(PLAIN) && h("p", "Plain wording, made from the field's name: the archive has none that fits."),
      quotes);
    if (span.sources.length) {
      const phrases = [element.parentNode, element].map((part) => part.textContent);
      turn(examples(span.sources, phrases), (found) => fill(quotes, found.length > 0 && h("h3", "Wording from the archive"), found));
    }
  }

  function text(content, spans, values, step, place) {
    const characters = [...content]; // offsets count code points
    const words = [];
    const pin = (word) => {
      node.classList.add("open");
      point((pinned = word));
    };
    const stretch = (span) => {
      const written = characters.slice(span.start, span.end).join("");
      const isValue = span.fields.some((path) => values[path]?.toLowerCase() === written.trim().toLowerCase());
      return h(span.fields.length ? "span.stretch.stated" : "span.stretch", written.split(WORDS).map((piece, n) => {
        if (n % 2 === 0) return piece;
        const word = { span, values, bannable: !isValue };
        word.element = h("span.word", { onmouseenter: () => point(word), onclick: () => pin(word) }, piece);
        words.push(word);
        return word.element;
      }));
    };
    let end = 0;
    const pieces = spans.map((span) => {
      const between = characters.slice(end, span.start).join("");
      end = span.end;
      return [between, stretch(span)];
    });

    const onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || (event.altKey && event.key.startsWith("Arrow"))) return;
      const at = words.indexOf(pinned);
      const all = [...document.querySelectorAll(".text")];
      const actions = {
        ArrowRight: () => pin(words[(at + 1) % words.length]),
        ArrowLeft: () => pin(words.at(Math.max(at, 0) - 1)),
        ArrowDown: () => all[all.indexOf(paragraph) + 1]?.focus(),
        ArrowUp: () => all[all.indexOf(paragraph) - 1]?.focus(),
        "]": () => step(1),
        "[": () => step(-1),
        b: () => words[at]?.bannable && !document.body.matches(".read-only") && banPhrase(pinned.element.textContent),
      };
      if (!actions[event.key]) return;
      event.preventDefault();
      actions[event.key]();
    };
    const onmouseleave = () => pinned && point(pinned);
    const paragraph = h("p.text", { tabIndex: 0, "data-key": `text ${place}`, onkeydown, onmouseleave }, pieces, characters.slice(end).join(""));
    return paragraph;
  }

  clear();
  return { node, text, clear };
}

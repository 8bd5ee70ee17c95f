// The one preview: what an edit was understood to say, how many rows it changes, and a few of them.

import { counted, fill, h, latest } from "./dom.js";
import { claims, template } from "./pieces.js";

// The words of `text`, with those marked that `other` lacks at that place.
function contrasted(text, other, tag) {
  const [own, theirs] = [text, other].map((one) => one.match(/[\p{L}\p{N}]+\s*|[^\p{L}\p{N}]\s*/gu) ?? []);
  const same = (i, j) => own[i].trim() === theirs[j].trim();
  const shared = Array.from({ length: own.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = own.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) shared[i][j] = same(i, j) ? shared[i + 1][j + 1] + 1 : Math.max(shared[i + 1][j], shared[i][j + 1]);
  }
  let j = 0;
  return own.map((word, i) => {
    while (j < theirs.length && !same(i, j) && shared[i][j + 1] > shared[i + 1][j]) j++;
    return j < theirs.length && same(i, j) ? (j++, word) : h(tag, word);
  });
}

// Of two documents, only the paragraphs and lines that differ; or all, if one has none of its own.
function differing(...texts) {
  const lines = texts.map((text) => text.split("\n"));
  const own = lines.map((these, n) => these.filter((line) => line && !lines[1 - n].includes(line)).join("\n"));
  return own.every(Boolean) ? own : texts;
}

function sample({ before, after }) {
  const [old, now] = differing(...[before, after].map(({ text, reason }) => text ?? reason));
  const line = (label, { status, unsaid }, words) => [h("dt.muted", label), h("dd", words,
    (status !== "complete" || before.status !== after.status) && [" ", h(`span.badge.${status}`, status, unsaid.length > 0 && `: ${unsaid.join(", ")}`)])];
  return h("dl.sample", line("Before", before, contrasted(old, now, "del")), line("After", after, contrasted(now, old, "ins")));
}

function verdict({ tried, changed, own, alternatives, untried }, sorted) {
  const rows = `${changed} of ${untried ? (sorted ? "the closest " : "the first ") : ""}${counted(tried, "row")} ${own ? "of yours" : "from the archive"}`;
  if (changed) return alternatives ? `No first choice changes, but ${rows} get other alternatives.` : `This changes ${rows}.`;
  return tried ? `This changes none of the ${counted(tried, "row")} tried.` : "There are no rows to try this on. Put some in Write.";
}

// `show` takes the promise of a preview, and gives the preview, or null if it failed or a later one was asked for.
// `explain` gives what else a form has to show of it.
export function previewPane(explain = () => null) {
  const node = h("section.stack.preview", { "aria-label": "Preview", "aria-live": "polite" });
  const turn = latest();
  const draw = (content) => (fill(node, content).ariaBusy = false);
  const content = (found) => [
    found.cautions.map((caution) => h("p.notice", caution)),
    explain(found),
    found.understood.slice(0, 3).map((pieces) => h("div", h("h3", "Understood as"), h("p", template(pieces)), claims(pieces))),
    h(found.trial.changed ? "p" : "p.notice", h("strong", verdict(found.trial, found.correction))),
    found.trial.samples.map(sample),
  ];

  async function show(asked) {
    node.ariaBusy = true;
    if (asked && !node.firstChild) fill(node, h("p.muted", "Trying it on some rows…"));
    let shown = null;
    await turn(asked, (found) => draw((shown = found) && content(found)), (error) => draw(h("p.error", { role: "alert" }, error.message)));
    return shown;
  }
  return { node, show };
}

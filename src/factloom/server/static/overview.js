// What a model has learned and how well it writes: one model, or several side by side.

import { counted, h } from "./dom.js";

const number = (count) => count.toLocaleString("en");
const names = (fields) => fields.length > 0 && h(".row.tight", fields.map((name) => h("span.slot", name)));
const each = (items, spec) => items.length > 0 && h(".stack.tight", items.map((item) => h(spec, item)));
const approval = ({ text, rows, count }, audit) =>
  [text, " ", h("span.muted", `Helps ${rows} of ${audit.rows} held-out rows; in ${counted(count, "text")}. See Set aside.`)];

// A line that no model has anything for is left out.
const LINES = {
  "Texts read": ({ summary }) => number(summary.texts),
  "Templates": ({ summary }) => number(summary.templates),
  "Rows complete": ({ tried, complete }) => tried > 0 && `${complete} of ${tried} from the archive`,
  "Held-out rows complete": ({ summary: { audit } }) => audit && `${audit.complete} of ${audit.rows}, when it was learned`,
  "In the archive’s own words": ({ summary: { audit } }) => audit && `${Math.round(100 * audit.own_words)}% of those texts`,
  "Values left out": ({ tried, left_out }) => tried > 0 && `${number(left_out)} in those rows`,
  "Warnings": ({ warnings }) => each(warnings, "p.notice"),
  "Edits gone stale": ({ stale }) => each(stale, "p.notice"),
  "Samples": ({ samples }) => each(samples, "blockquote"),
  "Approvals that would help most": ({ summary: { audit } }) => audit && each(audit.approvals.map((one) => approval(one, audit)), "p"),
  "Fields": ({ fields }) => names(fields),
  "Seldom said": ({ summary }) => names(summary.context),
  "No wording found": ({ summary }) => names(summary.unsayable),
};

export function overviews(models) {
  const lines = Object.entries(LINES).map(([title, line]) => [title, Object.entries(models).map(([label, model]) => [label, line(model)])]);
  return h(".overview", lines.filter(([, cells]) => cells.some(([, cell]) => cell)).map(([title, cells]) =>
    h("section", { "aria-label": title }, h("h3", title), cells.map(([label, cell]) => h(".entry", label && h("span.muted", label), h(".grow", cell || "None"))))));
}

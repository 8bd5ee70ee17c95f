// Correcting a text as prose: what was understood of it, and the rows that are most worth correcting.

import { counted, fill, h, latest } from "./dom.js";
import { propose } from "./editing.js";
import { post, session } from "./session.js";

function sentence({ stretches, only_where, obstacle }) {
  const words = stretches.map(({ text, field }) => (field ? h("span.slot", text, " ", h("small.muted", field)) : text));
  const scope = only_where.length ? `Only where ${only_where.join("; ")}.` : "For any row with these fields.";
  return h("div", h("p", words), obstacle ? h("p.notice", `This sentence is ${obstacle}.`) : h("p.muted", scope));
}

// `job` has the rows in hand, of which the one at `offset` was written as `result`.
export function correct(job, offset, result) {
  const text = h("textarea", { rows: Math.min(12, 6 + (result.text ?? "").split("\n").length), value: result.text ?? "", "aria-label": "Corrected text" });
  // The editor's answers: words that are true without a field, and fields to go on saying.
  const [vouched, keep] = [new Set(), new Set()];
  const tick = (answers, item, label, inverted = false) => h("label.row.tight", h("input", {
    type: "checkbox", checked: answers.has(item) !== inverted, "data-key": `tick ${item}`,
    oninput: ({ target }) => (target.checked !== inverted ? answers.add(item) : answers.delete(item)),
  }), label);
  const explain = ({ correction }) => correction && h(".stack.tight", h("h3", "Understood as"), correction.sentences.map(sentence),
    correction.doubts.map(({ words, reason }) => tick(vouched, words, `“${words}”: ${reason}. Use it for like rows all the same.`)),
    stated().map((words) => tick(vouched, words, `“${words}” is used for like rows, on your word.`)),
    correction.not_said.filter((field) => keep.has(field) || correction.left_out.includes(field))
      .map((field) => tick(keep, field, `Leave ${field} out of like rows too.`, true)));
  const stated = () => [...vouched].filter((words) => text.value.includes(words));
  propose({
    title: `Correct row ${result.id}`,
    content: [h("p.muted", "Write it as it should be published. Like rows will follow."), text],
    edit: () => text.value.trim() && { route: "corrections/changes", request: { ...job, offset, text: text.value, vouched: stated(), keep: [...keep] } },
    done: "Learned.",
    later: "Saved for this row. None of the others tried is like it.",
    explain,
  });
}

// Shown once an editor is teaching by corrections, or has no other way.
export function worthCorrecting() {
  const node = h("section.card.stack.tight.edit", { "aria-label": "Worth correcting", hidden: true });
  const turn = latest();
  let asked;
  function update(job) {
    const { texts, edits, read_only, version } = session.state;
    if (asked === (asked = JSON.stringify([job, version]))) return;
    const wanted = job.sheet && !read_only && (!texts || edits.some(({ at }) => at[0] === "corrections"));
    const offer = ({ offset, result, rows }) => h(".row", h("span.grow", `Row ${result.id} has something to teach for ${counted(rows, "row")}.`),
      h("button", { onclick: () => correct(job, offset, result) }, `Correct row ${result.id}…`));
    const show = (found) => (fill(node, h("h3", "Worth correcting next"), found.map(offer)).hidden = !found.length);
    show([]);
    turn(wanted ? post("corrections/worth", job) : [], show, () => show([]));
  }
  return { node, update };
}

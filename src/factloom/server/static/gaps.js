// Gaps: what the model cannot say of the rows in hand, each with a place to write the missing template.

import { counted, fill, h, heading, latest } from "./dom.js";
import { adding, propose, putting } from "./editing.js";
import { slotFor } from "./forms.js";
import { rowsPanel } from "./rows.js";
import { lasting, post } from "./session.js";

const BLANK = "…";
const SHOWN = 50;

function nameOf({ field, value, cause }) {
  return [cause === "missing" && "No ", h("span.slot", field), value !== null && ` = “${value}”`];
}

// `typing` keeps what was typed for each gap, until it is saved.
function entry(gap, outlines, typing) {
  const { field } = gap, key = JSON.stringify([field, gap.value, gap.cause]);
  const values = h("select", { "aria-label": `Rows for ${field}`, hidden: outlines.length < 2 && outlines[0].value === null },
    outlines.map(({ value }) => h("option", { selected: value === typing[key]?.value }, value === null ? "For any value" : `For “${value}”`)));
  const outline = () => outlines[values.selectedIndex];
  const sentence = h("input.code.grow", { value: typing[key]?.text ?? outline().text, required: true, spellcheck: false, autocomplete: "off", "aria-label": `Template for ${field}`, "data-key": key });
  const error = h("p.error", { role: "alert" });
  const keep = () => (typing[key] = { text: sentence.value, value: outline().value });
  sentence.oninput = keep;
  values.onchange = () => {
    if (outlines.some(({ text }) => text === sentence.value)) sentence.value = outline().text;
    keep();
  };
  // Typing then replaces the blank, and nothing else.
  sentence.onfocus = () => {
    const at = sentence.value.indexOf(BLANK);
    if (sentence.value === outline().text && at >= 0) sentence.setSelectionRange(at, at + BLANK.length);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const text = sentence.value.trim(), { when } = outline();
    const prints = gap.cause === "missing" || text.includes(slotFor(field).slice(0, -1)) || text.includes("|says ");
    if (text.includes(BLANK)) return fill(error, `Put your own words in the place of “${BLANK}”.`);
    if (!prints && !when) return fill(error, `This does not print ${slotFor(field)}. Put that in, or choose the value that it is true for.`);
    fill(error);
    const edit = () => adding("templates", when ? { text, says: field, when } : text);
    propose({ title: "Add a template", edit, done: "Template added.", onsaved: () => delete typing[key] });
  };
  const leave = () => {
    const value = gap.value ?? outline().value;
    const edit = () => (value === null ? putting(["fields", field, "say"], "optional") : adding(["fields", field, "optional"], value));
    propose({ title: `${field}${value === null ? "" : ` = “${value}”`} need not be said`, edit });
  };
  return h("li.stack.tight",
    h(".row", h("strong", nameOf(gap)), h("span", gap.explanation), h("span.muted", `${counted(gap.rows, "row")}, such as row ${gap.examples[0]}`)),
    h("form.row.edit", { onsubmit }, values, sentence, h("button.primary", { type: "submit" }, "Add template"),
      gap.cause !== "missing" && h("button.quiet", { onclick: leave }, "Need not be said")),
    error);
}

function report({ found, outlines }, typing) {
  const { rows, complete, partial, refused, unusable, gaps, write_next: next } = found;
  const suggestion = ({ id, mends, gaps: own }) =>
    h("li.row", h("strong", `Row ${id}`), h("span.row.grow", own.slice(0, 6).map((n) => h("span", nameOf(gaps[n])))), h("span.muted", `could mend ${counted(mends, "row")}`));
  return [
    h(".row", h("h2", `${complete.toLocaleString("en")} of ${counted(rows, "row")} complete`), h("progress.grow", { max: rows, value: complete, "aria-hidden": true }),
      partial > 0 && h("span.badge.warn", `${partial} partial`), refused > 0 && h("span.badge.bad", `${refused} refused`)),
    unusable > 0 && h("p.notice", `Broken or empty: ${counted(unusable, "row")}. `, h("a", { href: "#write" }, "Write"), " gives the reasons."),
    gaps.length
      ? h("ul.card.list", { "aria-label": "Gaps" }, gaps.slice(0, SHOWN).map((gap, n) => entry(gap, outlines[n], typing)),
        gaps.length > SHOWN && h("li.muted", `And ${counted(gaps.length - SHOWN, "rarer gap")}.`))
      : h("p.card.empty", "The model lacks no wording for these rows."),
    next.length > 0 && [h("h2", "Or teach by example"), h("p.muted", "Write texts for these rows, add them to the archive, and relearn."), h("ol.card.list", next.map(suggestion))],
  ];
}

export function gapsPage() {
  const turn = latest();
  const input = h("div");
  const output = h("section.stack", { "aria-label": "What is missing" });
  const typing = lasting("gaps");
  let rows;

  async function find() {
    const sheet = await rows.sheet();
    const draw = (content) => (fill(output, content).ariaBusy = false);
    output.ariaBusy = true;
    await turn(
      sheet && post("gaps", { sheet }),
      (answer) => draw(answer ? report(answer, typing) : h("p.card.empty", "Type, paste or upload the rows that you mean to publish.")),
      (error) => draw(h("p.error", { role: "alert" }, error.message)),
    );
  }

  return {
    node: h("div", heading("Gaps", "What the model cannot say of your rows. One sentence of yours closes each gap."), h(".gaps", input, output)),
    update() {
      rows = rowsPanel(find);
      if (rows.node.parentNode !== input) fill(input, rows.node);
      find();
    },
  };
}

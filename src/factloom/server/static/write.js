// Write: texts for the rows in hand, their alternatives, and the download.

import { counted, debounced, fill, h, heading, latest, select } from "./dom.js";
import { rowsPanel } from "./rows.js";
import { post, reporting, request, session } from "./session.js";
import { tracePanel } from "./trace.js";

const METHODS = { auto: "auto", ranker: "ranker", chart: "chart", baseline: "baseline" };
const FORMATS = { csv: "CSV", xlsx: "Excel", jsonl: "JSON Lines" };
const TONES = { complete: "good", partial: "warn", refused: "bad" };

export function writePage() {
  const trace = tracePanel();
  const turn = latest();
  const input = h("div");
  const output = h("section.stack", { "aria-label": "Texts" });
  const method = select(METHODS, "auto", {});
  const variety = h("input", { type: "range", min: 0, max: 1, step: 0.1, value: 0.5 });
  const seed = h("input", { type: "number", step: 1, value: 0 });
  const format = select(FORMATS, "csv", { "aria-label": "Format to download" });
  const settings = h(".card.pairs", { oninput: debounced(() => write(0)) },
    Object.entries({ Method: method, Variety: variety, Seed: seed }).map(([name, control]) => h("label", h("span", name), control)));
  let rows, job, shownFrom = 0;
  // The alternative picked for each row, by the row's place. The download follows them.
  // They last for as long as the rows, the options and the model stay the same.
  let choices = {}, chosenOn;

  async function write(offset) {
    const sheet = await rows.sheet();
    const options = { method: method.value, variety: Number(variety.value), seed: Math.trunc(seed.value) };
    job = { sheet, options };
    const basis = JSON.stringify([job, session.state.revision, session.state.learned]);
    if (basis !== chosenOn) [choices, chosenOn] = [{}, basis];
    shownFrom = offset;
    output.ariaBusy = true;
    const draw = (...content) => {
      trace.clear();
      fill(output, content).ariaBusy = false;
    };
    await turn(
      sheet && post("write", { ...job, offset, choices }),
      (page) => draw(page ? texts(page) : h("p.card.empty", "Type, paste or upload a row, and its text appears here.")),
      (error) => draw(h("p.error", { role: "alert" }, error.message)),
    );
  }

  function texts({ items, total, offset, size, warnings }) {
    const turnTo = (label, to, disabled) => h("button", { disabled, "data-key": label, onclick: () => write(to) }, label);
    const paging = total > size && [turnTo("Earlier", offset - size, !offset), turnTo("Later", offset + size, offset + size >= total)];
    const range = total > size ? `Rows ${offset + 1} to ${offset + items.length} of ${total.toLocaleString("en")}` : counted(total, "row");
    return [
      h(".row", h("h2.grow", range), paging, format, h("button", { onclick: reporting(download) }, "Download")),
      warnings.map((warning) => h("p.notice", warning)),
      h("ol.card.list", items.map((item, n) => entry(item, offset + n))),
    ];
  }

  function entry({ result, values }, place) {
    const node = h("li.stack.tight");
    let alternatives;
    const step = reporting(async (by) => {
      alternatives ??= await post("alternatives", { ...job, offset: place });
      choices[place] = ((choices[place] ?? 0) + by + alternatives.length) % alternatives.length;
      trace.clear();
      draw(alternatives[choices[place]]);
    });
    const stepper = (by, label, sign) => h("button.quiet", { "aria-label": label, "data-key": label, onclick: () => step(by) }, sign);
    const draw = ({ id, text, status, unsaid, reason, spans }) => {
      const position = alternatives ? `${choices[place] + 1} of ${alternatives.length}` : choices[place] ? `Alternative ${choices[place] + 1}` : "Alternatives";
      fill(node,
        h(".row", h(`span.badge.${TONES[status]}`, status), h("span.muted.grow", `Row ${id}`),
          text && h(".row.tight", stepper(-1, "Previous alternative", "←"), h("span.muted", position), stepper(1, "Next alternative", "→"))),
        text ? trace.text(text, spans, values, step) : h("p", reason),
        unsaid.length > 0 && h("p.muted", `Not said: ${unsaid.join(", ")}. `, h("a", { href: "#gaps" }, "See the gaps")));
    };
    draw(result);
    return node;
  }

  async function download() {
    const response = await request("workbench/download", { ...job, choices, format: format.value });
    const link = h("a", { href: URL.createObjectURL(await response.blob()), download: `texts.${format.value}` });
    link.click();
    URL.revokeObjectURL(link.href);
  }

  return {
    node: h("div", heading("Write", "Point at any word to see where it came from."), h(".write", h(".stack", input, settings), output, trace.node)),
    update() {
      rows = rowsPanel(() => write(0));
      if (rows.node.parentNode !== input) fill(input, rows.node);
      write(shownFrom);
    },
  };
}

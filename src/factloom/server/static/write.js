// Write: texts for the rows in hand, and the alternatives that the editor picks.

import { correct, worthCorrecting } from "./correct.js";
import { counted, debounced, fill, h, heading, latest, select } from "./dom.js";
import { downloader } from "./download.js";
import { inHand, rowsPanel } from "./rows.js";
import { lasting, post, reporting } from "./session.js";
import { tracePanel } from "./trace.js";

const METHODS = { auto: "auto", ranker: "ranker", chart: "chart", baseline: "baseline" };

function settings(options, onchange) {
  const method = select(METHODS, options.method, {});
  const variety = h("input", { type: "range", min: 0, max: 1, step: 0.1, value: options.variety });
  const seed = h("input", { type: "number", step: 1, value: options.seed });
  const oninput = () => onchange(Object.assign(options, { method: method.value, variety: Number(variety.value), seed: Math.trunc(seed.value) }));
  return h(".card.pairs.settings", { oninput },
    Object.entries({ Method: method, Variety: variety, Seed: seed }).map(([name, control]) => h("label", h("span", name), control)));
}

export function writePage() {
  const trace = tracePanel();
  const turn = latest();
  const worth = worthCorrecting();
  const input = h(".input");
  const output = h("section.stack.output", { "aria-label": "Texts" });
  // Each pick is kept under a key of its row's values, so it is there again whenever that row is.
  const picks = lasting("picks");
  // The page of texts on the screen, and the `job` that it was written for.
  let shown = { offset: 0 };
  // What the screen was drawn from. The same again is not drawn, which would close the word that the editor has open.
  let drawnFrom;
  const download = downloader(() => ({ ...shown.job, picks: { ...picks }, version: shown.version }));

  async function write(offset = shown.offset) {
    const job = await inHand();
    output.ariaBusy = true;
    const draw = (answer, content) => {
      output.ariaBusy = false;
      const source = JSON.stringify([job, answer]);
      if (source === drawnFrom) return;
      drawnFrom = source;
      trace.clear();
      fill(output, content());
    };
    await turn(
      job.sheet && post("write", { ...job, offset, picks: { ...picks } }),
      (page) => draw(page, () => page ? texts((shown = { ...page, job })) : h("p.card.empty", "Type, paste or upload a row, and its text appears here.")),
      (error) => draw(error.message, () => h("p.error", { role: "alert" }, error.message)),
    );
    worth.update(job);
  }

  function texts({ items, total, offset, size, warnings, picked, revision }) {
    // A pick that has outlasted an edit need not be sought again.
    for (const { key, stands } of picked) if (stands && picks[key] && picks[key].revision !== revision) picks[key] = { ...picks[key], revision };
    const turnTo = (label, to, disabled) => h("button", { disabled, "data-key": label, onclick: () => write(to) }, label);
    const paging = total > size && h(".row", turnTo("Earlier", offset - size, !offset), turnTo("Later", offset + size, offset + size >= total));
    const range = total > size ? `Rows ${offset + 1} to ${offset + items.length} of ${total.toLocaleString("en")}` : counted(total, "row");
    return [
      h(".row.spread", h("h2", range), paging, download.controls),
      download.status,
      worth.node,
      warnings.map((warning) => h("p.notice", warning)),
      picked.filter(({ stands }) => !stands).map(ruledOut),
      h("ol.card.list", items.map((item, n) => entry(item, offset + n))),
    ];
  }

  function ruledOut({ key, id }) {
    const keep = () => {
      picks[key] = { ...picks[key], revision: shown.revision };
      write();
    };
    const drop = () => {
      delete picks[key];
      write();
    };
    return h(".notice.stack.tight", h("p", `Since an edit, the model no longer offers your pick for row ${id}:`), h("blockquote", picks[key]?.result.text),
      h(".row", h("button", { onclick: keep }, "Keep my pick"), h("button", { onclick: drop }, "Use the new text")));
  }

  function entry({ result, values, key }, place) {
    const node = h("li.stack.tight");
    const { job, revision, picked } = shown;
    const withdrawn = picked.some((row) => row.key === key && !row.stands);
    let alternatives, current = result;
    const position = () => alternatives.findIndex(({ text }) => text === current.text);
    const step = reporting(async (by) => {
      alternatives ??= await post("alternatives", { ...job, offset: place });
      current = alternatives.at((Math.max(position(), by < 0 ? 0 : -1) + by) % alternatives.length);
      if (position()) picks[key] = { result: current, revision };
      else delete picks[key];
      drawnFrom = null;
      // Texts that were asked for before this pick would lack it, whether they have arrived or are on their way.
      if (withdrawn || !node.isConnected || output.ariaBusy === "true") return write();
      trace.clear();
      draw();
    });
    const stepper = (by, label, sign) => h("button.quiet", { "aria-label": label, "data-key": `${label} ${place}`, onclick: () => step(by) }, sign);
    const draw = () => {
      const { id, text, status, unsaid, reason, spans } = current;
      const count = alternatives ? `${position() + 1} of ${alternatives.length}` : "Alternatives";
      fill(node,
        h(".row", h(`span.badge.${status}`, status), h("span.muted.grow", `Row ${id}`, picks[key] && !withdrawn && " · your pick"),
          h("button.quiet.edit", { "data-key": `correct ${place}`, onclick: () => correct(job, place, current) }, "Correct…"),
          text && h(".row.tight", stepper(-1, "Previous alternative", "←"), h("span.muted", count), stepper(1, "Next alternative", "→"))),
        text ? trace.text(text, spans, values, step, place) : h("p", reason),
        unsaid.length > 0 && h("p.muted", `Not said: ${unsaid.join(", ")}. `, h("a", { href: "#gaps" }, "See the gaps")));
    };
    draw();
    return node;
  }

  const options = settings(rowsPanel().options, debounced(() => write()));
  return {
    node: h("div", heading("Write", "Correct a text, and it learns. Point at any word to see where it came from."), h(".write", input, output, options, trace.node)),
    update() {
      const { node } = rowsPanel(() => write(0));
      if (node.parentNode !== input) fill(input, node);
      write();
    },
  };
}

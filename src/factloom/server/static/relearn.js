// Learning from an archive that the editor picks: a first model, or a new one to set beside the old.

import { ask, counted, fill, h, heading, labelled, select, toast } from "./dom.js";
import { overviews } from "./overview.js";
import { readingControls } from "./rows.js";
import { get, post, refresh, reporting, session, upload } from "./session.js";

const POLL = 300;

// The controls for an archive, and `start`, which has the server learn from it.
function archiveForm(...more) {
  const file = h("input", { type: "file", required: true });
  const column = h("select", { disabled: true });
  const error = h("p.error", { role: "alert" });
  const reading = {};
  const archive = async () => ({ ...(await upload(file.files[0])), ...reading });
  file.onchange = async () => {
    fill(column).disabled = true;
    try {
      const { names = [], wordy } = file.files.length ? await post("learning/columns", await archive()) : {};
      fill(column, names.map((name) => h("option", { selected: name === session.state.text_column }, name)),
        !names.length && wordy && h("option", "text"), h("option", { value: "", selected: !names.includes(session.state.text_column) && !wordy }, "None: start with plain wording")).disabled = !file.files.length;
      fill(error);
    } catch (failure) {
      fill(error, failure.message);
    }
  };
  const content = [
    labelled("Archive", file, "A table with a row for each past text: a column for each field, and one for the text. Rows alone will do too. CSV, Excel or JSON Lines, up to 12 MB."),
    error, labelled("Column of texts", column), more, readingControls(reading),
  ];
  const start = async (settings) => {
    const text = ["markup", "references"].includes(column.value) ? "" : column.value;
    await post("learning", { archive: await archive(), text, plain: !column.value, ...settings });
    reporting(follow)({ own: true });
  };
  return { content, start };
}

export function startPage() {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const choices = session.state.languages.map((code) => [code, names.of(code)]).sort(([, one], [, other]) => one.localeCompare(other));
  const language = select(Object.fromEntries(choices), "en", {});
  const { content, start } = archiveForm(labelled("Language", language));
  const error = h("p.error", { role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    fill(error);
    start({ language: language.value }).catch((failure) => fill(error, failure.message));
  };
  const form = h("form.card.stack.edit", { onsubmit }, content, error, h("div", h("button.primary", { type: "submit" }, "Learn")));
  return { node: h(".start", heading("Start", "There is no model here yet. Give it your past texts, and it learns how you write. With none, give it rows, and correct what it writes."), form), update() {} };
}

export function relearn() {
  const { content, start } = archiveForm();
  const back = async () => {
    await post("learning/previous");
    dialog.close();
    await follow({ own: true });
  };
  const dialog = ask("Relearn this model", [
    h("p", "Give the whole archive, with any new texts. You will see the new model beside this one before anything is replaced."), content,
    session.state.has_previous && h("div", h("button.quiet", { onclick: reporting(back) }, "Or go back to the previous model…")),
  ], "Relearn", () => start());
}

export async function showModel() {
  ask("This model", overviews({ "": await get("overview") }));
}

function decide(report) {
  const settle = async (verdict) => {
    await post(`learning/${verdict}`).finally(() => follow());
    const { stale } = session.state;
    const edits = stale.length ? `${counted(stale.length, "edit")} may no longer work: see Edits.` : "";
    toast(verdict === "accept" ? `The model was replaced. Relearn can bring the last one back. ${edits}` : "The model is as it was.");
  };
  const lost = report.old.fields.filter((name) => !report.new.fields.includes(name));
  const risks = [
    report.new.summary.texts < report.old.summary.texts && `It has learned from fewer texts: ${report.new.summary.texts}, not ${report.old.summary.texts}.`,
    report.new.complete < report.old.complete && "It writes fewer rows completely.",
    report.new.left_out > report.old.left_out && "It leaves more values out.",
    lost.length > 0 && `It does not know ${lost.join(", ")}.`,
  ].filter(Boolean);
  const discard = h("button", { onclick: reporting(() => settle("discard").finally(() => dialog.close())) }, "Keep the old model");
  const content = [risks.length > 0 && h("p.error", `The new model may be worse. ${risks.join(" ")}`), overviews({ Old: report.old, New: report.new })];
  const dialog = ask("Replace the model?", content, "Use the new model", () => settle("accept"), discard);
  dialog.classList.add("wide");
  (risks.length ? discard : dialog.querySelector("[type=submit]")).focus({ preventScroll: true });
}

// Shows any learning until it ends. Its outcome opens only on the page whose `own` it is; others get a button.
export async function follow({ own = false } = {}) {
  const bar = document.getElementById("learning");
  let report = await get("learning");
  const watched = own || report.state === "running";
  try {
    for (; report.state === "running"; report = await get("learning")) {
      fill(bar, h("strong", "Learning"), h("progress", report.total ? { max: report.total, value: report.done } : {}), report.stage).hidden = false;
      await new Promise((resume) => setTimeout(resume, POLL));
    }
  } finally {
    bar.hidden = true;
  }
  await refresh();
  if (report.state === "waiting") {
    fill(bar, "A new model is waiting for a decision.", h("button", { onclick: () => decide(report) }, "Compare…")).hidden = false;
    if (own) decide(report);
  } else if (watched && report.error) ask("Nothing was learned", h("p.error", report.error));
  else if (watched && report.new) ask("Your model is ready", overviews({ "": report.new }));
}

// Relearning from an archive that the editor picks. The old model answers until the new one is whole.

import { ask, fill, h, labelled, toast } from "./dom.js";
import { get, post, refresh, upload } from "./session.js";

const POLL = 400;

export function relearn() {
  const file = h("input", { type: "file", required: true });
  const note = "The whole archive, with any new texts. What was learned is replaced; your edits stay in force.";
  ask("Relearn this model", labelled("Archive", file, note), "Relearn", async () => {
    await post("relearn", await upload(file.files[0]));
    follow().catch((error) => toast(error.message));
  });
}

// Shows the progress of a relearning, if there is one, until it ends.
export async function follow({ quietly = false } = {}) {
  const bar = document.getElementById("learning");
  let report = await get("relearn");
  if (quietly && !report.running) return;
  try {
    for (; report.running; report = await get("relearn")) {
      fill(bar, h("strong", "Relearning"), h("progress", report.total ? { max: report.total, value: report.done } : {}), report.stage).hidden = false;
      await new Promise((resume) => setTimeout(resume, POLL));
    }
  } finally {
    bar.hidden = true;
  }
  await refresh();
  if (report.error) ask("The model was not relearned", h("p.error", report.error));
  else toast("Relearned. Your edits are still in force.");
}

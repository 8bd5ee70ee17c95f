// How every edit is made: previewed, saved, and undone by the tab that made it.

import { ask, debounced, toast } from "./dom.js";
import { previewPane } from "./preview.js";
import { inHand } from "./rows.js";
import { lasting, post, refresh, session } from "./session.js";

const UNDO_STEPS = 30;

let history;
const steps = () => (history ??= lasting("undo", { steps: [] })).steps;
export const lastEdit = () => steps().at(-1)?.title;

export const adding = (list, entry) => ({ do: "add", at: [list].flat(), entry });
export const putting = (at, value) => ({ do: "put", at, value });

// Opens a form with a live preview. `edit` gives its changes, a whole `{ base, text }`, or nothing as yet.
// It may instead give a `request` for them, which the server answers at the `route`.
// The changes are to the file as it was when the form opened, so the server can keep what others did since.
export function propose({ title, content, action = "Save", edit, done = "Saved.", later, onsaved, explain }) {
  const base = session.state.file;
  const pane = previewPane(explain);
  let shown = null;

  const asked = () => {
    const given = edit();
    return given && (given.base === undefined && !given.route ? { base, changes: [given].flat() } : given);
  };
  const send = async (route, proposal) => {
    const edit = proposal.route ? { base, changes: await post(proposal.route, proposal.request) } : proposal;
    return post(route, { ...edit, ...(await inHand()) });
  };

  async function preview() {
    const proposal = asked();
    shown = null;
    const found = await pane.show(proposal && send("preview", proposal));
    if (!found) return;
    shown = { key: JSON.stringify(proposal), idle: !found.trial.changed };
    button.textContent = shown.idle && !later ? `${action} anyway` : action;
  }

  async function submit() {
    const proposal = asked();
    // Nothing is saved unseen.
    if (shown?.key !== JSON.stringify(proposal)) return preview().then(() => false);
    const { idle } = shown;
    const saved = await send("save", proposal);
    const { entry = {} } = proposal.changes?.length === 1 ? proposal.changes[0] : {};
    const words = typeof entry === "string" ? entry : entry.text ?? entry.phrase;
    history.steps = [...steps(), { ...saved, title: words ? `${title} (${words})` : title }].slice(-UNDO_STEPS);
    onsaved?.();
    await refresh();
    toast(`${idle ? later ?? "Saved, but it changes no text that was tried." : done} Press U to undo.`);
  }

  steps();
  const dialog = ask(title, [content, pane.node], action, submit);
  const button = dialog.querySelector("[type=submit]");
  const typed = debounced(preview, 350);
  dialog.oninput = () => {
    pane.node.ariaBusy = true;
    typed();
  };
  preview();
}

export function remove({ at, index, label }) {
  const edit = () => (index === null ? putting(at, null) : { do: "remove", at, index });
  propose({ title: `Remove “${label}”`, action: "Remove", edit, done: "Edit removed.", later: "Edit removed." });
}

export async function undo() {
  const { title, before, after } = steps().at(-1);
  history.steps = steps().slice(0, -1);
  try {
    await post("undo", { before, after });
    toast(`Undone: ${title}.`);
  } catch (error) {
    // A step that the server refused can never be taken. Any other is kept for another try.
    if (![409, 422].includes(error.status)) history.steps = [...steps(), { title, before, after }];
    toast(`Not undone: ${title}. ${error.message}`);
  }
  await refresh();
  session.onchange();
}

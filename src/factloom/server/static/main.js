// The frame: pages, keys, undo and signing in.

import { apiPage } from "./api.js";
import { ask, counted, fill, h, labelled, toast } from "./dom.js";
import { lastEdit, undo } from "./editing.js";
import { editsPage } from "./edits.js";
import { fieldsPage } from "./fields.js";
import { gapsPage } from "./gaps.js";
import { heldPage } from "./held.js";
import { follow, relearn, showModel, startPage } from "./relearn.js";
import { reviewPage } from "./review.js";
import { refresh, reporting, session } from "./session.js";
import { writePage } from "./write.js";

// A page is built once, as { node, update }. `update` runs when it is shown and when the model changes.
const PAGES = [
  ["write", "Write", writePage],
  ["review", "Review", reviewPage],
  ["set-aside", "Set aside", heldPage],
  ["gaps", "Gaps", gapsPage],
  ["fields", "Fields", fieldsPage],
  ["edits", "Edits", editsPage],
  ["api", "API", apiPage],
];
const START = ["start", "Start", startPage];
const KEYS = [
  ["1 to 7", "Go to a page"],
  ["/", "Go to the page's search or first box"],
  ["← →", "In a text: point at the previous or next word"],
  ["↑ ↓", "In a text: the previous or next row"],
  ["[ ]", "In a text: the previous or next alternative"],
  ["B", "In a text: ban the word pointed at"],
  ["U", "Undo your last edit"],
  ["Esc", "Leave a box, or close a form"],
];

const byId = (id) => document.getElementById(id);
const main = byId("main");
const built = new Map();

function show() {
  const { state } = session;
  if (!state) return;
  const [id, title, build] = state.empty ? START : PAGES.find(([id]) => location.hash === `#${id}`) ?? PAGES[0];
  document.title = `${title} · ${state.name} · factloom`;
  document.body.classList.toggle("read-only", state.read_only);
  document.body.classList.toggle("vacant", Boolean(state.empty));
  fill(byId("pages"), PAGES.map(([page, label]) => h("a", { href: `#${page}`, "data-key": page, ...(page === id && { "aria-current": "page" }) }, label)));
  fill(byId("model"), `${state.name} · ${counted(state.texts ?? 0, "text")}${state.read_only ? " · read-only" : ""}`);
  fill(byId("banner"), state.fault).hidden = !state.fault;
  Object.assign(byId("undo"), { disabled: !lastEdit(), title: lastEdit() ?? "" });
  if (!built.has(id)) built.set(id, build());
  const page = built.get(id);
  if (!page.node.isConnected) fill(main, page.node).focus({ preventScroll: true });
  page.update();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.target.matches("input:not([type=checkbox]), textarea, select")) {
    if (event.key === "Escape") main.focus({ preventScroll: true });
    return;
  }
  const page = PAGES[Number(event.key) - 1];
  if (page) location.hash = page[0];
  else if (event.key === "/") [...main.querySelectorAll("input, textarea")].find((box) => box.offsetParent)?.focus();
  else if (event.key.toLowerCase() === "u") byId("undo").click();
  else if (event.key === "?") byId("help").click();
  else return;
  event.preventDefault();
}

function signIn() {
  const token = h("input", { type: "password", required: true, autocomplete: "current-password" });
  ask("This workbench needs its token", labelled("Token", token, "Ask whoever started the server."), "Open", () => {
    sessionStorage.setItem("token", token.value.trim());
    return start();
  });
}

async function start() {
  await refresh();
  if (!session.state.read_only) reporting(follow)();
}

session.onchange = show;
byId("undo").onclick = reporting(undo);
byId("model").onclick = reporting(showModel);
byId("relearn").onclick = relearn;
byId("help").onclick = () => ask("Keys", h("table", h("tbody", KEYS.map(([keys, use]) => h("tr", h("td", h("kbd", keys)), h("td", use))))));
addEventListener("hashchange", show);
addEventListener("keydown", onKey);
// Coming back from a terminal or a text editor is when the model is most likely to have changed.
addEventListener("focus", () => session.state && reporting(refresh)());
start().catch((error) => (error.status === 401 ? signIn() : toast(error.message)));

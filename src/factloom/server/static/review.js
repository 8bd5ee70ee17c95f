// Review: the conceptual units and their templates, most used first.

import { counted, debounced, fill, h, heading, labelled, latest } from "./dom.js";
import { adding, propose } from "./editing.js";
import { banPhrase, setCondition, writeTemplate } from "./forms.js";
import { claims, template } from "./pieces.js";
import { get } from "./session.js";
import { editsOn, examplesToggle } from "./templates.js";

const STEP = 40;
const LATER = "Texts follow this when you relearn.";
const APPROVED = "It is in use already, and stays so if you allow only approved templates.";

function decide(action, list, { text, pieces }, later) {
  const content = [h("p", template(pieces)), later && h("p.muted", later)];
  propose({ title: `${action} a template`, content, action, edit: () => adding(list, text), later: later && `Saved. ${later}` });
}

export function reviewPage() {
  const [unitsTurn, templatesTurn] = [latest(), latest()];
  const search = h("input.grow", { type: "search", placeholder: "Search words, fields or unit names", "aria-label": "Search" });
  const [unitsTitle, templatesTitle] = [h("h2.grow"), h("h2.grow")];
  const units = h("ul.card.list.units", { "aria-label": "Units" });
  const templates = h("ul.card.list", { "aria-label": "Templates" });
  // A unit is known by one of its templates, since its number changes with every merge.
  const [toMerge, toSplit] = [new Set(), new Set()];
  let open = null, unitCount = STEP, templateCount = STEP;

  const merge = h("button.edit", { onclick: () => regroup("merge", toMerge, "Merge units") });
  const split = h("button.edit", { onclick: () => regroup("split", toSplit, "Split off a new unit") });
  const rename = h("button.edit", { onclick: nameUnit }, "Name…");

  function regroup(action, picked, title) {
    const onsaved = () => drawButtons(picked.clear());
    propose({ title, content: h("p", LATER), edit: () => adding("units", { [action]: [...picked] }), later: `Saved. ${LATER}`, onsaved });
  }

  function nameUnit() {
    const { member } = open, name = h("input", { value: open.name, required: true });
    propose({ title: "Name a unit", content: labelled("Name", name), edit: () => name.value && adding("units", { member, name: name.value }), later: "Unit named." });
  }

  function drawButtons() {
    fill(merge, toMerge.size > 1 ? `Merge ${toMerge.size} units` : "Merge").disabled = toMerge.size < 2;
    fill(split, toSplit.size ? `Split off ${toSplit.size}` : "Split off").disabled = !toSplit.size;
    rename.disabled = !open;
  }

  function tick(picked, text, label) {
    const onchange = ({ target }) => {
      picked[target.checked ? "add" : "delete"](text);
      drawButtons();
    };
    return h("input.edit", { type: "checkbox", checked: picked.has(text), "aria-label": `${label}: ${text}`, onchange });
  }

  const more = (page, onclick) => page.items.length < page.total && h("li", h("button", { "data-key": "more", onclick }, "Show more"));

  function loadUnits() {
    unitsTurn(get("units", { search: search.value, count: unitCount }), (page) => {
      open = page.items.find((unit) => unit.member === open?.member) ?? page.items[0] ?? null;
      fill(unitsTitle, counted(page.total, "unit"));
      fill(units, page.items.map(unitEntry), more(page, () => loadUnits((unitCount += STEP))), !open && h("li.empty", "Nothing matches."));
      loadTemplates();
    });
  }

  function unitEntry(unit) {
    const onclick = () => {
      units.querySelectorAll(".unit").forEach((other) => other.setAttribute("aria-current", other === button));
      [open, templateCount] = [unit, STEP];
      toSplit.clear();
      loadTemplates();
    };
    const button = h("button.unit", { "aria-current": unit === open, "data-key": unit.member, onclick },
      unit.name && h("strong", unit.name), template(unit.match, search.value),
      h("span.muted", `${counted(unit.uses, "use")} · ${counted(unit.templates, "template")}`));
    return h("li", tick(toMerge, unit.member, "Merge"), button);
  }

  function loadTemplates() {
    drawButtons();
    templatesTurn(open && get("templates", { unit: open.number, search: search.value, count: templateCount }), (page) => {
      templates.hidden = !page;
      fill(templatesTitle, page && [open.name && `${open.name}: `, counted(page.total, "template")]);
      if (page) fill(templates, page.items.map(templateEntry), more(page, () => loadTemplates((templateCount += STEP))));
    });
  }

  function templateEntry(item) {
    const { text, pieces, uses, sources, edits } = item;
    const banned = edits.some((edit) => edit.bans);
    const approved = edits.some((edit) => edit.at[0] === "approve");
    const [toggle, quotes] = examplesToggle(sources);
    const action = (label, onclick) => h("button.quiet.edit", { "data-key": text, onclick }, label);
    const actions = !banned && [
      !approved && action("Approve", () => decide("Approve", "approve", item, APPROVED)),
      action("Reword…", () => writeTemplate({ text, replaces: text })),
      action("Condition…", () => setCondition(text)),
      action("Ban", () => decide("Ban", "ban_templates", item)),
    ];
    return h(banned ? "li.entry.struck" : "li.entry", tick(toSplit, text, "Split off"),
      h(".stack.tight.grow", h("p.learned", template(pieces, search.value)), claims(pieces), editsOn(item, text),
        h(".row.tight", h("span.muted.grow", counted(uses, "use")), toggle, actions), quotes));
  }

  search.oninput = debounced(() => loadUnits((unitCount = templateCount = STEP)));
  const tools = h(".row", search, h("button.edit", { onclick: () => banPhrase(search.value) }, "Ban a phrase…"), h("button.edit", { onclick: () => writeTemplate() }, "Add a template…"));
  const columns = h(".review", h(".stack", h(".row", unitsTitle, merge), units), h(".stack", h(".row", templatesTitle, rename, split), templates));
  return {
    node: h("div", heading("Review", "A unit gathers the templates that say the same kind of thing. Tick units to merge them, or templates to split them off."), h(".stack", tools, columns)),
    update: loadUnits,
  };
}

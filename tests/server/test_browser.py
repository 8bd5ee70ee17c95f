"""The workbench as an editor uses it, in headless Chromium."""

import re
import shutil
import tomllib

import pytest
from edited import INN

from factloom import learn, load
from factloom.methods.ranker.records import read_units

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

FLAGS = "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
FLAGS += " --disable-component-update --disable-sync"
PATIENCE = 90_000
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no `chromium` on PATH")
    expect.set_options(timeout=PATIENCE)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=FLAGS.split())
        yield browser
        browser.close()


@pytest.fixture
def visit(serve, browser):
    """Opens the workbench. A script error, a pop-up or a request to another server fails the test."""
    context, faults = browser.new_context(), []
    context.set_default_timeout(PATIENCE)

    def opened(**access):
        url, page = serve(**access), context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda request: url in request.url or faults.append(request.url))
        page.goto(url)
        return page

    yield opened
    context.close()
    assert not faults


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def type_row(page, row, method="ranker"):
    page.get_by_label("Method").select_option(method)
    page.get_by_label("Variety").fill("0")
    for field, value in row.items():
        page.get_by_label(field, exact=True).fill(value)
    expect(page.locator(".text")).to_contain_text(row["town"])
    return page.locator(".text")


def edits(folder):
    return tomllib.loads((folder / "edits.toml").read_text(encoding="utf-8"))


def test_an_editor_traces_bans_merges_approves_and_relearns(visit, folder, archive):
    page = visit()
    text, source = type_row(page, INN, "auto"), page.get_by_label("Source")
    expect(text).to_have_text(load(folder).generate(INN, variety=0).text)
    word, other = ("located", "inn") if "located" in text.inner_text() else ("inn", "located")

    text.get_by_text("Marlsea").hover()
    expect(source).to_contain_text("From the field town: Marlsea")
    text.get_by_text(word, exact=True).click()
    expect(source.locator("blockquote").first).to_contain_text(f"{word} in")

    press(source, f"Ban “{word}”…")
    press(page.get_by_role("dialog"), "Ban")
    expect(text).to_contain_text(f"{other} in Marlsea")
    page.get_by_label("Method").select_option("ranker")

    go(page, "Review")
    units = page.get_by_role("list", name="Units").get_by_role("listitem")
    boxes = [page.get_by_label(re.compile(f"^Merge: .*{field}")).first for field in ("rooms", "dogs")]
    for box in boxes:
        box.check()
    before = units.count()
    press(page, "Merge 2 units")
    expect(units).to_have_count(before - 1)

    go(page, "Set aside")
    held = page.get_by_role("listitem").filter(has_text="Harrowgate")
    press(held, "Approve")
    expect(held).to_contain_text("Approved")
    go(page, "Write")
    expect(text).to_contain_text("1200 rooms in Harrowgate")

    made = edits(folder)
    press(page, "Relearn…")
    page.get_by_label("Archive", exact=True).set_input_files(archive)
    press(page.get_by_role("dialog"), "Relearn")
    expect(page.locator("#model")).to_contain_text("100 texts")
    page.reload()
    expect(type_row(page, INN)).to_contain_text("1200 rooms in Harrowgate")
    expect(text).to_contain_text(f"{other} in Marlsea")
    assert edits(folder) == made
    parts = load(folder).parts
    merged = {n for n, banked in enumerate(parts.bank) if banked.text in made["units"][0]["merge"]}
    assert [
        len(merged & set(unit.members)) for unit in read_units(parts.store) if merged & set(unit.members)
    ] == [2]


def test_a_gap_is_closed_and_the_texts_are_downloaded(visit, folder, tmp_path):
    (tmp_path / "new.csv").write_text("name,town,wifi\nQuillon,Ely,free\nOx,Ayr,fast\n")
    page = visit()
    go(page, "Gaps")
    press(page, "File")
    page.locator("input[type=file]").set_input_files(tmp_path / "new.csv")
    expect(page.get_by_label("Template for wifi")).to_have_value("{name} … {wifi}.")
    page.get_by_label("Template for wifi").focus()
    page.keyboard.type("has")
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type(" Wi-Fi")
    expect(page.get_by_label("Template for wifi")).to_have_value("{name} has {wifi} Wi-Fi.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="2 of 2 rows complete")).to_be_visible()
    go(page, "Write")
    expect(page.locator(".text").last).to_contain_text("Ox has fast Wi-Fi.")
    with page.expect_download() as download:
        press(page, "Download")
    assert "Ox has fast Wi-Fi." in download.value.path().read_text(encoding="utf-8-sig")


def test_the_keyboard_alone_steps_traces_bans_and_undoes(visit, folder):
    page = visit()
    text = type_row(page, {"name": "Quillon", "town": "Marlsea"})
    first = text.inner_text()
    text.press("]")
    expect(text).not_to_have_text(first)
    page.keyboard.press("[")
    expect(text).to_have_text(first)
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "b", "Enter"):
        page.keyboard.press(key)
    expect(text).not_to_have_text(first)
    assert edits(folder) == {"ban": [first.split()[-3]]}
    page.keyboard.press("u")
    expect(text).to_have_text(first)
    page.keyboard.press("2")
    expect(page.get_by_role("heading", name="Review")).to_be_visible()
    page.keyboard.press("/")
    expect(page.get_by_label("Search")).to_be_focused()


def test_the_forms_write_each_other_kind_of_edit(visit, folder):
    def submit(opener, **boxes):
        press(page, opener)
        for label, value in boxes.items():
            page.get_by_role("dialog").get_by_label(label.replace("_", " ")).first.fill(value)
        press(page.get_by_role("dialog"), "Save")
        expect(page.get_by_role("dialog")).to_have_count(0)

    page, old = visit(), "The menu is {food}."
    go(page, "Review")
    page.get_by_label("Search").fill("menu")
    expect(page.get_by_role("list", name="Templates")).to_contain_text("The menu is")
    submit("Name…", Name="Cooking")
    submit("Condition…", Only_when="rooms > 3")
    page.get_by_label(f"Split off: {old}").check()
    press(page, "Split off 1")
    expect(page.get_by_role("button", name="Split off", exact=True)).to_be_disabled()
    submit("Reword…", Template="Expect {food} dishes.")
    go(page, "Fields")
    submit("Edit food", Format="upper", Words_for_thai="Siamese")
    go(page, "Edits")
    page.get_by_label("Use only the templates").check()
    expect(page.get_by_label("edits.toml")).to_have_value(re.compile("only_approved"))
    assert edits(folder) == {
        "only_approved": True,
        "templates": [{"text": "Expect {food} dishes.", "replaces": old}],
        "conditions": [{"template": old, "when": "rooms > 3"}],
        "units": [{"member": old, "name": "Cooking"}, {"split": [old]}],
        "fields": {"food": {"format": "upper", "wording": {"thai": "Siamese"}}},
    }

    page.get_by_label("edits.toml").fill('ban = ["mine"]')
    (folder / "edits.toml").write_text('ban = ["theirs"]')
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("changed elsewhere")
    assert edits(folder) == {"ban": ["theirs"]}


def test_markup_stays_text_on_every_page_behind_a_token(visit, folder):
    rows = [{"name": f"Inn{n}", "town": "Ely", MARKUP: f"v{n}"} for n in range(9)]
    learn(
        [row | {"text": f"{row['name']} is in Ely. See {MARKUP[:-1]} now."} for row in rows], offline=True
    ).save(folder)
    (folder / "edits.toml").write_text(f'templates = ["{MARKUP}"]')
    page = visit(token="a-token-for-the-tests", read_only=True)
    page.get_by_label("Token", exact=True).fill("a-token-for-the-tests")
    press(page, "Open")
    text = type_row(page, {"name": MARKUP, "town": "Ely"})
    expect(text).to_contain_text(MARKUP)
    text.get_by_text("is", exact=True).click()
    expect(page.locator("blockquote").first).to_contain_text("<img")
    for name, shown in [("Set aside", "<img"), ("Fields", MARKUP), ("Edits", MARKUP), ("API", "/generate")]:
        go(page, name)
        expect(page.locator("main")).to_contain_text(shown)
        expect(page.locator("main img, .edit:visible")).to_have_count(0)

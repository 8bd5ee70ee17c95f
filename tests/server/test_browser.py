"""The workbench as an editor uses it, in headless Chromium. All tests share one server and one browser."""

import re
import shutil
from pathlib import Path

import pytest
from edited import INN
from pages import edits, expect, go, paste, press, previewed, save, submit, type_row
from playwright.sync_api import sync_playwright

from factloom import learn, load
from factloom.methods.ranker.records import read_units

FLAGS = "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
FLAGS += " --disable-component-update --disable-sync"
PATIENCE = 60_000
MARKUP = "<img src=x onerror=alert(1)>"
ROWS = "name,town,food\nQuillon,Ely,Thai\nOx,Ayr,Greek\n"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no `chromium` on PATH")
    expect.set_options(timeout=PATIENCE)
    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=chromium, args=FLAGS.split()) as own,
    ):
        yield own


@pytest.fixture
def visit(serve, browser):
    """Opens a tab. A script error, a pop-up or a request to another server fails the test."""
    context, faults = browser.new_context(), []
    context.set_default_timeout(PATIENCE)

    def opened(width=1024, height=640, **access):
        url = context.pages[0].url.partition("/#")[0].rstrip("/") if context.pages else serve(**access)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda request: url in request.url or faults.append(request.url))
        page.goto(url)
        return page

    yield opened
    context.close()
    assert not faults


def refocus(page):
    page.evaluate("dispatchEvent(new Event('focus'))")


def relearn(page, archive):
    press(page, "Relearn…")
    page.get_by_label("Archive", exact=True).set_input_files(archive)
    expect(page.get_by_label("Column of texts")).to_have_value("text")
    submit(page)
    return page.get_by_role("dialog", name="Replace the model?")


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download")
    return Path(download.value.path()).read_text(encoding="utf-8-sig")


def test_an_editor_traces_a_word_sees_what_its_ban_changes_and_undoes_it(visit, folder):
    page = visit()
    text, source = type_row(page, INN, "auto"), page.get_by_label("Source", exact=True)
    expect(text).to_have_text(first := load(folder).generate(INN, variety=0).text)
    word = "located" if "located" in first else "inn"

    text.get_by_text("Marlsea").hover()
    expect(source).to_contain_text("From the field town: Marlsea")
    text.get_by_text(word, exact=True).click()
    expect(source.locator("blockquote").first).to_contain_text(f"{word} in")
    press(source, f"Ban “{word}”…")
    expect(previewed(page)).to_contain_text("This changes 1 of 1 row of yours.")
    expect(page.locator("del").filter(has_text=word)).to_be_visible()
    assert not (folder / "edits.toml").exists()
    save(page)
    expect(text).not_to_contain_text(word)
    press(page, "Undo")
    expect(text).to_have_text(first)


def test_edits_outlast_a_relearning_which_can_be_taken_back(visit, folder, archive):
    page = visit()
    go(page, "Review")
    units = page.get_by_role("list", name="Units").get_by_role("listitem")
    for field in ("rooms", "dogs"):
        page.get_by_label(re.compile(f"^Merge: .*{field}")).first.check()
    before = units.count()
    press(page, "Merge 2 units")
    save(page)
    expect(units).to_have_count(before - 1)
    go(page, "Set aside")
    held = page.get_by_role("listitem").filter(has_text="Harrowgate")
    press(held, "Always true…")
    save(page)
    expect(held).to_contain_text("In use")

    made = edits(folder)
    go(page, "Write")
    archive.write_text(archive.read_text().replace("sku", "code", 1))
    comparison = relearn(page, archive)
    expect(comparison.get_by_label("Texts read")).to_have_text(re.compile("Old90New100"))
    expect(comparison).to_contain_text("It does not know sku.")
    assert load(folder).summary.texts == 90
    press(comparison, "Use the new model")
    expect(page.get_by_label("code", exact=True)).to_be_visible()
    expect(type_row(page, INN)).to_contain_text("1200 rooms in Harrowgate")
    assert edits(folder) == made
    parts = load(folder).parts
    merged = {n for n, banked in enumerate(parts.bank) if banked.text in made["units"][0]["merge"]}
    assert any(len(merged & set(unit.members)) == 2 for unit in read_units(parts.store))

    press(page, "Relearn…")
    press(page, "Or go back to the previous model…")
    expect(comparison).to_contain_text("fewer texts: 90, not 100")
    press(comparison, "Use the new model")
    expect(page.locator("#model")).to_contain_text("90 texts")


def test_a_first_model_is_learned_in_the_browser(visit, folder, archive):
    shutil.rmtree(folder)
    archive.write_text(archive.read_text().replace("text", "blurb", 1))
    page = visit()
    page.get_by_label("Archive", exact=True).set_input_files(archive)
    expect(page.get_by_label("Column of texts")).to_have_value("blurb")
    page.get_by_label("Language").select_option(label="English")
    press(page, "Learn")
    expect(page.get_by_role("dialog", name="Your model is ready").get_by_label("Texts read")).to_contain_text(
        "100"
    )
    press(page, "Close")
    type_row(page, INN)
    assert load(folder).summary.texts == 100


def test_a_gap_is_closed_for_its_value_alone_and_other_typing_stays(visit, tmp_path):
    (tmp_path / "new.csv").write_text("name,town,wifi,view\nQuillon,Ely,yes,sea\nOx,Ayr,no,\nElk,Rye,,\n")
    page = visit()
    go(page, "Gaps")
    press(page, "File")
    page.locator("input[type=file]").set_input_files(tmp_path / "new.csv")
    wifi, view = (page.get_by_label(f"Template for {field}") for field in ("wifi", "view"))
    expect(wifi).to_have_value("{name} ….")
    view.focus()
    view.fill("Every room faces the {view}.")
    wifi.focus()
    page.keyboard.type("has free Wi-Fi\n")
    expect(previewed(page)).to_contain_text("This changes 1 of 3 rows")
    save(page)
    expect(page.get_by_label("Rows for wifi")).to_have_value("For “no”")
    press(page.get_by_role("listitem").filter(has=wifi), "Need not be said")
    save(page)
    expect(wifi).to_have_count(0)
    expect(view).to_have_value("Every room faces the {view}.")
    view.press("Enter")
    save(page)
    expect(page.get_by_role("heading", name="3 of 3 rows complete")).to_be_visible()
    go(page, "Write")
    assert re.findall(r"\w+ has free Wi-Fi", downloaded(page)) == ["Quillon has free Wi-Fi"]


def test_the_keyboard_alone_steps_traces_and_bans(visit, folder):
    page = visit()
    text = type_row(page, {"name": "Quillon", "town": "Marlsea"})
    first = text.inner_text()
    text.press("]")
    expect(text).not_to_have_text(first)
    page.keyboard.press("[")
    expect(text).to_have_text(first)
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "b"):
        page.keyboard.press(key)
    previewed(page)
    page.keyboard.press("Enter")
    expect(text).not_to_have_text(first)
    assert edits(folder) == {"ban": [first.split()[-3]]}
    page.keyboard.press("2")
    expect(page.get_by_role("heading", name="Review")).to_be_visible()
    page.keyboard.press("/")
    expect(page.get_by_label("Search")).to_be_focused()


@pytest.mark.parametrize("late", ["write", "alternatives"])
def test_a_step_is_shown_though_the_texts_are_written_again_meanwhile(visit, late):
    page, held = visit(), []
    paste(page, ROWS)
    text, output = page.locator(".text").nth(1), page.get_by_label("Texts", exact=True)
    first = text.inner_text()
    page.route(f"**/{late}", lambda route: held.append(route), times=1)
    rewrite = page.get_by_role("button", name="Paste", exact=True)
    if late == "write":
        with page.expect_request("**/write"):
            rewrite.dispatch_event("click")
        with page.expect_response("**/alternatives"):
            text.press("]")
    else:
        text.press("]")
        with page.expect_response("**/write"):
            rewrite.dispatch_event("click")
        expect(output).to_have_attribute("aria-busy", "false")
    held[0].continue_()
    expect(output).to_have_attribute("aria-busy", "false")
    expect(text).not_to_have_text(first)
    expect(text).to_be_focused()


def test_an_open_word_stays_open_when_the_same_text_is_written_again(visit):
    page = visit()
    type_row(page, INN).get_by_text("rooms", exact=True).click()
    page.mouse.move(0, 0)
    with page.expect_response("**/write"):
        page.get_by_role("button", name="One row").dispatch_event("click")
    expect(page.get_by_label("Texts", exact=True)).to_have_attribute("aria-busy", "false")
    assert page.get_by_role("button", name="Ban “rooms”…").is_visible()


def test_the_forms_write_each_other_kind_of_edit_and_the_pages_show_it(visit, folder):
    page, old = visit(), "The menu is {food}."
    paste(page, ROWS)
    go(page, "Review")
    templates = page.get_by_role("list", name="Templates")
    page.get_by_label("Search").fill("menu is food")
    expect(templates).to_have_text(re.compile("^The menu is food"))
    press(page, "Condition…")
    save(page, Only_when="rooms > 3")
    press(page, "Reword…")
    expect(previewed(page, Template="Expect {fod} dishes.")).to_contain_text("Did you mean 'food'?")
    save(page, Template="Expect {food} dishes.")
    page.get_by_label("Search").fill("expect")
    expect(templates).to_contain_text("Expect food dishes.")
    go(page, "Set aside")
    press(page.get_by_role("listitem").filter(has_text="Harrowgate"), "Add with changes…")
    save(page, Template="{name} has {rooms} beds.")
    expect(page.get_by_role("listitem").filter(has_text="Harrowgate")).to_contain_text("Added with changes")
    go(page, "Fields")
    press(page, "Edit food")
    save(page, Format="upper", Words_for_thai="Siamese")
    go(page, "Edits")
    expect(page.get_by_label("Edits in force")).to_contain_text("thai → Siamese")
    page.get_by_label("Use only the templates").click()
    save(page)
    made = edits(folder)
    assert made.pop("templates")[0] == {"text": "Expect {food} dishes.", "replaces": old}
    assert made == {
        "only_approved": True,
        "conditions": [{"template": old, "when": "rooms > 3"}],
        "fields": {"food": {"format": "upper", "wording": {"thai": "Siamese"}}},
    }


def test_a_learned_format_is_shown(visit, folder):
    shutil.rmtree(folder)
    shutil.copytree(Path(__file__).parents[1] / "saved_models/demos-1/earnings", folder)
    page = visit()
    go(page, "Fields")
    press(page, "Edit revenue")
    expect(page.get_by_label("Format")).to_have_value("$#,##0.0 million")


@pytest.mark.parametrize("refreshed", [False, True])
def test_two_editors_of_one_field_lose_nothing(visit, folder, refreshed):
    first, second = visit(), visit()
    for page in (first, second):
        paste(page, ROWS)
        go(page, "Fields")
        press(page, "Edit food")
    previewed(second, Words_for_thai="Bangkok", Words_for_greek="Attic")
    save(first, Words_for_thai="Siamese")
    if refreshed:
        refocus(second)
        expect(second.get_by_role("list", name="Fields", include_hidden=True)).to_contain_text("Siamese")
    for _ in range(2):
        with second.expect_response("**/save"):
            submit(second)
        expect(second.get_by_role("dialog")).to_contain_text(
            "meanwhile set fields.food.wording.thai to 'Siamese'"
        )
    save(second, Words_for_thai="")
    assert edits(folder)["fields"]["food"]["wording"] == {"thai": "Siamese", "greek": "Attic"}


def test_undo_remove_and_the_file_box_touch_only_their_own_edit(visit, folder):
    page = visit()
    paste(page, "name,town,food,dogs\n" + "".join(f"Inn{n},Ely,Thai,yes\n" for n in range(9)))
    go(page, "Edits")
    press(page, "Ban a phrase…")
    save(page, Phrase="located")
    box = page.get_by_label("edits.toml", exact=True)
    box.fill(box.input_value().replace("]", '"pets"]'))
    (folder / "edits.toml").write_text('ban = ["located", "menu"]')
    page.reload()
    press(page, "Undo")
    expect(page.locator("#toast")).to_have_text("Undone: Ban a phrase (located).")
    press(page, "Save…")
    save(page)
    assert edits(folder) == {"ban": ["pets", "menu"]}
    page.get_by_role("button", name="Remove").first.dblclick()
    previewed(page)
    page.locator("dialog [type=submit]").dblclick()
    expect(page.get_by_label("Edits in force")).not_to_contain_text("pets")
    assert edits(folder) == {"ban": ["menu"]}


def test_a_pick_outlasts_everything_and_the_download_is_what_the_screen_shows(visit, folder):
    page = visit()
    paste(page, ROWS)
    texts = page.locator(".text")
    expect(texts).to_have_count(2)
    page.get_by_label("Next alternative").first.click()
    expect(page.get_by_text("your pick")).to_be_visible()
    picked = texts.first.inner_text()

    page.get_by_label("Rows", exact=True).fill(ROWS.replace("\n", "\nElk,Rye,Polish\n", 1))
    press(page, "File")
    press(page, "Paste")
    page.reload()
    expect(texts.nth(1)).to_have_text(picked)
    (folder / "edits.toml").write_text('fields.food.wording.greek = "Attic"')
    press(page, "Download")
    expect(page.get_by_text("look them over")).to_be_visible()
    expect(texts.last).to_contain_text("Attic")
    file = downloaded(page)
    assert picked in file and all(text in file for text in texts.all_inner_texts())

    (folder / "edits.toml").write_text('fields.food.wording.thai = "Siamese"')
    refocus(page)
    expect(texts.nth(1)).to_contain_text("Siamese")
    press(page, "Keep my pick")
    expect(texts.nth(1)).to_have_text(picked)


def test_a_row_reads_the_same_typed_as_pasted_from_excel(visit):
    page = visit()
    page.get_by_label("rooms", exact=True).fill("4,5")
    text = type_row(page, {"name": 'Café "Ré"', "town": "Ely"})
    expect(text).to_contain_text("4.5 rooms")
    typed = text.inner_text()
    page.get_by_label("rooms", exact=True).fill("1,200")
    expect(page.get_by_role("alert").or_(page.locator("ol"))).to_contain_text("under “Numbers and dates”")

    # Excel offers a table and plain text, with tabs, CRLF, and quotes around a cell that has a line break.
    cells = 'name\ttown\trooms\tsku\r\nCafé "Ré"\tEly\t4,5\t\r\nOx\tAyr\t7\t"two\nlines"\r\n'
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate(
        "forms => navigator.clipboard.write([new ClipboardItem(forms)])",
        {"text/plain": cells, "text/html": "<table><tr><td>name</td></tr></table>"},
    )
    press(page, "Paste")
    page.get_by_label("Rows", exact=True).press("ControlOrMeta+v")
    expect(text).to_have_text([typed, re.compile("Ox has 7 rooms")])


@pytest.mark.parametrize(("width", "height"), [(1024, 640), (375, 667)])
def test_the_controls_are_in_reach_on_a_small_screen(visit, width, height):
    page = visit(width, height)
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_count(7)
    for control in page.locator("nav a, .tabs button").all():
        expect(control).to_be_in_viewport(ratio=1)
    type_row(page, INN).get_by_text("rooms", exact=True).click()
    expect(page.get_by_role("button", name="Ban “rooms”…")).to_be_in_viewport(ratio=1)
    go(page, "Fields")
    expect(page.get_by_role("button", name="Edit name")).to_be_in_viewport(ratio=1)
    press(page, "Edit food")
    previewed(page, Format="upper")
    expect(page.locator("dialog [type=submit]")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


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
    text.get_by_text("is", exact=True).click()
    expect(page.locator("blockquote").first).to_contain_text("<img")
    for name, shown in [("Set aside", "<img"), ("Fields", MARKUP), ("Edits", MARKUP), ("API", "/generate")]:
        go(page, name)
        expect(page.locator("main")).to_contain_text(shown)
        expect(page.locator("main img, .edit:visible")).to_have_count(0)


def test_a_corrected_text_is_explained_teaches_like_rows_and_is_undone(visit, folder):
    page = visit()
    paste(page, ROWS + "Yew,Ely,Thai\n")
    expect(page.locator(".text")).to_have_count(3)
    page.get_by_role("button", name="Correct…").first.click()
    box = page.get_by_label("Corrected text")
    height = box.bounding_box()["height"]
    previewed(page, Corrected_text="Quillon is in Ely. " * 12)
    assert box.bounding_box()["height"] == height
    preview = previewed(page, Corrected_text="Quillon, a Fenwick house, dishes up Thai fare in Ely.")
    expect(preview).to_contain_text("used for this row alone")
    page.get_by_label("“Fenwick”").check()
    expect(preview).to_contain_text("food is “thai”")
    expect(preview).to_contain_text("This changes 1 of 2 rows of yours.")
    save(page)
    expect(page.locator(".text").last).to_have_text("Yew, a Fenwick house, dishes up Thai fare in Ely.")
    expect(page.get_by_label("Worth correcting")).to_contain_text("Row 2")
    assert edits(folder)["corrections"][0]["vouched"] == ["Fenwick"]
    page.keyboard.press("u")
    expect(page.locator(".text").last).not_to_contain_text("Fenwick")

"""What an editor does on the workbench's pages, for the tests in a browser."""

import tomllib
from base64 import b64decode

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def _has_row(reply, row):
    sheet = b64decode(reply.request.post_data_json["sheet"]["content"]).decode()
    return all(value.replace('"', '""') in sheet for value in row.values())


def type_row(page, row, method="ranker"):
    page.get_by_label("Method").select_option(method)
    page.get_by_label("Variety").fill("0")
    *others, (last, typed) = row.items()
    for field, value in others:
        page.get_by_label(field, exact=True).fill(value)
    # Texts for a part of the row may still arrive, and each would close what the test has opened.
    with page.expect_response(lambda reply: reply.url.endswith("/write") and _has_row(reply, row)):
        page.get_by_label(last, exact=True).fill(typed)
    expect(page.get_by_role("region", name="Texts")).to_have_attribute("aria-busy", "false")
    return page.locator(".text")


def paste(page, rows):
    press(page, "Paste")
    page.get_by_label("Rows", exact=True).fill(rows)


def previewed(page, **boxes):
    """The open form's preview, once it is that of what was typed."""
    for label, value in boxes.items():
        page.get_by_role("dialog").get_by_label(label.replace("_", " ")).first.fill(value)
    preview = page.get_by_label("Preview", exact=True)
    preview.and_(page.locator("[aria-busy=false]")).wait_for(state="attached")
    return preview


def submit(page):
    page.locator("dialog [type=submit]").click()


def save(page, **boxes):
    previewed(page, **boxes)
    submit(page)
    page.locator("dialog").wait_for(state="detached")


def edits(folder):
    return tomllib.loads((folder / "edits.toml").read_text(encoding="utf-8"))

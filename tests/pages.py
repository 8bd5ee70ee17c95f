"""What an editor does on the workbench's pages, for the tests in a browser."""

import tomllib

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def type_row(page, row, method="ranker"):
    page.get_by_label("Method").select_option(method)
    page.get_by_label("Variety").fill("0")
    for field, value in row.items():
        page.get_by_label(field, exact=True).fill(value)
    for value in (row[field] for field in ("name", "town", "food", "rooms") if field in row):
        expect(page.locator(".text")).to_contain_text(value)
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

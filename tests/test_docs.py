"""The manual's links lead somewhere, and its first examples run."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_index_lists_every_page():
    index = (ROOT / "docs" / "README.md").read_text(encoding="utf-8")
    pages = {page.relative_to(ROOT / "docs").as_posix() for page in PAGES[1:]} - {"README.md"}
    assert set(re.findall(r"\]\((\S+\.md)\)", index)) == pages


def test_the_architecture_names_files_that_exist():
    page = (ROOT / "docs" / "developers" / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`((?:\w+/)+(?:\w+\.py)?)`", page)
    homes = (ROOT, ROOT / "src" / "factloom")
    assert paths
    assert [path for path in paths if not any((home / path).exists() for home in homes)] == []


def test_the_checks_run_the_readmes_test_command():
    assert blocks("README.md", "sh")[1] in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name != "posix", reason="the tutorial's commands are for a POSIX shell")
def test_the_tutorials_approval_and_correction_reach_every_row(tmp_path, parser):
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = "".join(blocks("docs/tutorial.md", "sh"))
    done = subprocess.run(
        ["sh", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert '"A bulb is included.",' in done.stderr
    results = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    first, approved, corrected = results[:3], results[3:6], results[6:]
    assert [result["unsaid"] for result in first] == [["Cable m"], ["Cable m"], ["Cable m", "Price"]]
    assert not any("bulb" in result["text"] for result in first)
    assert all(result["text"].endswith("A bulb is included.") for result in (*approved, *corrected))
    assert [result["unsaid"] for result in corrected] == [[], [], ["Price"]]
    assert "The cable is 3 m long." in corrected[1]["text"]


def test_the_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(blocks("docs/developers/api.md", "python")[0], {})
    assert "The Tin Heron" in capsys.readouterr().out

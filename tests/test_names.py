"""A search for a class finds one definition."""

import ast
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src" / "factloom"


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for file in sorted(SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(file.relative_to(SOURCE).as_posix())
    assert homes["Model"] == ["api/model.py"]
    assert {name: files for name, files in homes.items() if files[1:]} == {}

"""The E2E challenge's meaning representations: `name[The Mill], food[Thai]`."""

import re

from factloom.core.errors import NotationError

_ATTRIBUTE = re.compile(r"([^\[\],]*)\[([^\[\]]*)\]\s*(,|\Z)\s*")
_FORM = "Write it as name[value], name[value]."


def read_mr(mr: str) -> dict[str, object]:
    """Its attributes; one that is repeated with another value is a list."""
    found: dict[str, dict[str, None]] = {}
    at = 0
    while at < len(mr):
        attribute = _ATTRIBUTE.match(mr, at)
        if not attribute or not attribute[1].strip():
            raise NotationError(f"expected an attribute, but found '{mr[at : at + 30]}'", at, _FORM)
        found.setdefault(attribute[1].strip(), {})[attribute[2].strip()] = None
        at = attribute.end()
    return {name: list(values) if len(values) > 1 else next(iter(values)) for name, values in found.items()}

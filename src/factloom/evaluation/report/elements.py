"""HTML and SVG built so that a plain string is always text: only `tag` makes markup."""

from html import escape


class Markup(str):
    __slots__ = ()


def tag(name: str, /, *children: str, **attributes: str | float) -> Markup:
    """In an attribute's name, a last underscore is dropped and any other is a hyphen."""
    written = "".join(_attribute(key, value) for key, value in attributes.items())
    inside = "".join(child if isinstance(child, Markup) else escape(child) for child in children)
    return Markup(f"<{name}{written}>{inside}</{name}>")


def _attribute(key: str, value: str | float) -> str:
    name = key.rstrip("_").replace("_", "-")
    return f' {name}="{escape(value) if isinstance(value, str) else round(value, 1)}"'

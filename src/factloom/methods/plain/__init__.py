"""Plain wording: a true, grammatical way to say any fact, made from its field's name and a phrase book."""

from factloom.methods.plain.wording import PlainWording

__all__ = ["PlainWording"]

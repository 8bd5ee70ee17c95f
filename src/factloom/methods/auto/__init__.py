"""The default method, which builds whole texts from the archive's phrases. See docs/methods/auto.md."""

from factloom.methods.auto.planner import AutoPlanner

__all__ = ["AutoPlanner"]

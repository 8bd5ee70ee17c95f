"""The default method, which builds whole texts from the archive's phrases. See docs/auto.md."""

from factloom.generation.auto.planner import AutoPlanner

__all__ = ["AutoPlanner"]

"""Instance-based generation (Varges and Mellish, 2010): phrases recombined into the nearest sentence."""

from factloom.methods.chart.planner import ChartPlanner

__all__ = ["ChartPlanner"]

"""Metrics, significance, fact checking and reports."""

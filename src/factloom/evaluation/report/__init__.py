"""An evaluation as one HTML page that needs no script and no network."""

from factloom.evaluation.report.page import report_page

__all__ = ["report_page"]

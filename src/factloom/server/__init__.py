"""The workbench and the HTTP API."""

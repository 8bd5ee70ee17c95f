"""Bundled archives. Every name, figure and text in them is invented."""

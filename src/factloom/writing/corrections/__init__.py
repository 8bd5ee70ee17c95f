"""Learns from texts that the editor corrected: find the values → read the words → doubt → generalise → plan.

A correction is kept as its row and its text, and is read anew whenever the model is opened.
"""

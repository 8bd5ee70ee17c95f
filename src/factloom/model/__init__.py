"""What was learned, its text format, and the editor's edits."""

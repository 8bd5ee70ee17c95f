"""The editor's file: reading it, changing it, and putting it in force."""

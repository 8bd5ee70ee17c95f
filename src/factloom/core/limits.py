"""The largest inputs accepted. Each is well above real use; past it, a row is refused."""

TEXT_LENGTH = 100_000
FIELDS = 20_000
LIST_LENGTH = 1_000
NESTING = 16
# Characters in one cell of HTML or JSON, and in one line of a file.
CELL_LENGTH = 1_000_000
ROW_LENGTH = 20_000_000

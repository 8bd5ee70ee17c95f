"""The flags that share work out, for `learn` and `generate`."""

from click import IntRange, option

jobs_flag = option(
    "--jobs", type=IntRange(1, 256), default=1, metavar="N", help="Work in this many processes."
)
scheduler_flag = option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address.")

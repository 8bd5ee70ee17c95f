"""Where batches of work run: in this process, in several, or on a cluster."""

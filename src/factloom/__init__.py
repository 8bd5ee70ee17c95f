"""Learn how an organisation writes from its archive, then write new rows of data truthfully."""

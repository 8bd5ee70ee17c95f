"""Learn licensed phrases from an archive of texts."""

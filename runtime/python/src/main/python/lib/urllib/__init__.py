"""Only urllib.parse, since a guest has no network."""

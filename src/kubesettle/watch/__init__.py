"""The one list-and-watch loop, the cache that it fills, and waiting on that cache."""

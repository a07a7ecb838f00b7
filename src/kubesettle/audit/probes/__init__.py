"""The experiments. Each takes a copy of its own, so that they can run at the same time."""

"""How long to wait before trying again."""

import random


def backoff(failures: int, first: float, longest: float) -> float:
    """Doubles from `first` to `longest`, less a little, so that many waiters spread out."""
    return min(longest, first * 2.0 ** min(failures - 1, 40)) * random.uniform(0.8, 1.0)

"""How far behind each object's status is, and since when."""

import time

from kubesettle.model.identity import Key
from kubesettle.watch.entry import Entry


class Progress:
    """It holds nothing for an object that is settled."""

    def __init__(self) -> None:
        self.lags: dict[Key, int] = {}
        self._edited_at: dict[Key, float] = {}

    def track(self, old: Entry | None, new: Entry | None, origin: object = None) -> None:
        if new is None:
            if old:
                self.lags.pop(old.key, None)
                self._edited_at.pop(old.key, None)
            return
        generation = new.metadata.generation
        if new.observed is None or new.observed >= generation:
            self.lags.pop(new.key, None)
            return
        self.lags[new.key] = generation - max(new.observed, 0)
        if old is None or old.metadata.generation != generation:
            self._edited_at[new.key] = time.monotonic()

    def settle(self, key: Key) -> float | None:
        """Seconds since its latest edit was seen, the first time that it settles after it."""
        since = None if key in self.lags else self._edited_at.pop(key, None)
        return None if since is None else time.monotonic() - since

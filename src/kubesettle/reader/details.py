"""What a person would look up next about a troubled object: its containers and its warnings."""

from collections.abc import Iterable, Iterator

from kubesettle.model.identity import POD, Json, Kind
from kubesettle.model.text import printable
from kubesettle.reader.report import explanation

_WARNINGS_SHOWN = 3


def container_states(obj: Json) -> Iterator[str]:
    """A line for each of a Pod's containers that is neither ready nor done."""
    status = (obj.get("status") or {}) if Kind.of(obj) == POD else {}
    for field, role in (
        ("initContainerStatuses", "init container"),
        ("containerStatuses", "container"),
    ):
        for container in status.get(field) or ():
            if not container.get("ready") and (state := _state(container)):
                yield printable(f"{role} {container['name']} {state}")


def _state(container: Json) -> str:
    state = container.get("state") or {}
    if (ended := state.get("terminated")) is not None:
        return _ending(ended) if ended.get("exitCode") else ""
    text = "is running but not ready"
    if (waiting := state.get("waiting")) is not None:
        if waiting.get("reason") == "PodInitializing":
            return ""
        text = f"is waiting: {explanation(waiting.get('reason', ''), waiting.get('message', ''))}"
    if last := (container.get("lastState") or {}).get("terminated"):
        text += f"; it last {_ending(last)}, restarts: {container.get('restartCount', 0)}"
    return text


def _ending(ended: Json) -> str:
    why = explanation(ended.get("reason", ""), ended.get("message", ""))
    return f"exited with code {ended.get('exitCode')}" + (f" ({why})" if why else "")


def since_last_edit(events: Iterable[Json], obj: Json) -> list[Json]:
    """Without those from before anyone last wrote to it, other than to its status."""
    writes = obj["metadata"].get("managedFields") or ()
    times = [each.get("time", "") for each in writes if each.get("subresource") != "status"]
    edited = max(times, default="")
    return [event for event in events if _last_seen(event)[:19] >= edited[:19]]


def recent_warnings(events: Iterable[Json]) -> list[str]:
    """The latest warning for each of the latest few reasons, oldest first."""
    latest: dict[str, str] = {}
    for event in sorted(events, key=_last_seen):
        reason = event.get("reason", "")
        count = (event.get("series") or event).get("count") or 1
        latest.pop(reason, None)
        latest[reason] = f"warning {explanation(reason, event.get('message', ''))}" + (
            f" ({count} times)" if count > 1 else ""
        )
    return list(latest.values())[-_WARNINGS_SHOWN:]


def _last_seen(event: Json) -> str:
    return str(
        (event.get("series") or {}).get("lastObservedTime")
        or event.get("lastTimestamp")
        or event.get("eventTime")
        or event["metadata"].get("creationTimestamp")
    )

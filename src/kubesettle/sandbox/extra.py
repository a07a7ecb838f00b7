"""The sandbox's own dependencies are optional, so their absence needs a remedy."""

from importlib.util import find_spec

from kubesettle.errors import InputError


def require(module: str) -> None:
    if find_spec(module) is None:
        raise InputError(
            f"the sandbox needs the Python module {module}, which comes with the extra "
            '"sandbox": in a clone of kubesettle, run: pip install ".[sandbox]"'
        )

"""Python that is started in a clone imports the clone's sources, even if the package is installed."""

from __future__ import annotations

import importlib.util
import os
import sys


def _check_is_built() -> None:
    spec, folder = importlib.util.find_spec("pytensor._native"), os.path.dirname(os.path.dirname(__file__))
    # A free-threaded Python would load a module that was built on the stable ABI, and crash.
    if spec is not None and not ("free-threading" in sys.version and ".abi3." in os.path.basename(spec.origin or "")):
        return
    raise ImportError(
        f"the pytensor in {folder} has not been built for this Python. If you have run `pip install .`, start Python "
        "in another folder, so that it finds the installed package. To work in the clone, run "
        "`python3 build.py build`, and use the Python in .venv",
        name="pytensor._native",
    )


_check_is_built()

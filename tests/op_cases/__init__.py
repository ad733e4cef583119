"""The one table of op cases, which drives the value check, the gradient check and the timing.

Each other module here, or in a package here, has the name of a family in ``capi/ops``, and a list ``CASES``.
"""

import importlib
import pkgutil

from .case import RECORDS, Case, Draw

__all__ = ["RECORDS", "Case", "Draw", "all_cases"]


def all_cases():
    modules = (importlib.import_module(info.name) for info in pkgutil.walk_packages(__path__, f"{__name__}."))
    return [case for module in modules for case in getattr(module, "CASES", ())]

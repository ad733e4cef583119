"""Tells other libraries about this one, whichever of the two is imported first. It imports none of them."""

from ._import_hooks import when_imported

when_imported("einops", f"{__name__}._einops")
when_imported("threadpoolctl", f"{__name__}._threadpoolctl")
when_imported("xarray", f"{__name__}._xarray")

"""The cases of the families in ``capi/ops/tensorflow``."""

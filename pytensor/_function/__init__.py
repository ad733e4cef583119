"""``pt.function``: recording a Python function, and guarding what the recording depends on."""

"""Checkpoint files, and the state of modules and optimizers."""

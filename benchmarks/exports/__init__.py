"""Keras models as SavedModels, their conversions, and the runtimes that run them."""

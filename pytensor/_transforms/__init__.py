"""Functions that make a function of another: its derivatives, and its form for a batch."""

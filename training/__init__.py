"""Data, training and evaluation. Run from a checkout: `python -m training`."""

"""Loads and runs the models. Only this package picks hardware."""

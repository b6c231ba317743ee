"""Holds a statement against its source. Knows no task."""

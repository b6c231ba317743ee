"""Fetches and reads the public data sets."""

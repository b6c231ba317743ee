"""Scores the methods on public data, through the code that serves users."""

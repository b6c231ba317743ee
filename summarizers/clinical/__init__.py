"""The one reading of clinical text: text in, Mentions out. It needs no model."""

"""Reading text by rule. Nothing here needs a model."""

"""Markup, layout, sentences and words, with offsets into the text as supplied. Knows no medicine."""

"""Word files. No library gives symbols, hidden text, form controls and merged cells together."""

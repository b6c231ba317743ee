"""A radiology report to its impression (Zhu et al. 2021, sections 4 and 7)."""

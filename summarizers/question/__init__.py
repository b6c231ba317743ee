"""A patient's message, condensed to its question (Zhu et al. 2021, sections 4 and 6)."""

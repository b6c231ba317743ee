"""Several answers to one health question (Zhu et al. 2021, sections 2 and 5)."""

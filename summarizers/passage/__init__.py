"""One long answer to a question (HSCM, Deng et al. 2020)."""

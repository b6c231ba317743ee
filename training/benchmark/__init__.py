"""`python -m training benchmark`: speed and memory, beside other libraries."""

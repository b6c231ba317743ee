"""Cases from files, and results to files."""

"""Methods that are written outside the package."""

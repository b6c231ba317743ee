"""One trainer for every generator and classifier, driven by recipe files."""

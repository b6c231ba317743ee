"""One trainer for every generator and classifier, and for HSCM, driven by recipe files."""

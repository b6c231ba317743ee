"""PDF files: PDFium gives the glyphs and draws the page, and pypdf checks it and reads its form."""

"""Reads printed pages: PDFs, scans and photos."""

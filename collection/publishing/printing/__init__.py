"""PDFs with real text: large-print labels, and games to cut out and play."""

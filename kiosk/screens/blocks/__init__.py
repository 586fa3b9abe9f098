"""The sheets that a story's blocks open."""

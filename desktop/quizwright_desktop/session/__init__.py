"""What the teacher is working on: results with their undo history, open documents and recent files."""

"""What is printed. `sheets` says what stands on each page, and the other modules give it a look."""

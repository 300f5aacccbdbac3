"""What `run.py` does before Quizwright can run. It uses only the standard library."""

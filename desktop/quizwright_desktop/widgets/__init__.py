"""Parts that any pane is built from. They know nothing of quizzes."""

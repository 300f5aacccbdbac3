"""What Quizwright knows of each language, one package a language."""

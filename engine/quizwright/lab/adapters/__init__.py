"""What the training of the writer's adapter and of the checker's have in common."""

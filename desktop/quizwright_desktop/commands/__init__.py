"""What each of the teacher's actions does."""

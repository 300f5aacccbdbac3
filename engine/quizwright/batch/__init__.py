"""Runs one task over every file of a folder, and picks up where an earlier run stopped."""

from quizwright.batch.options import BatchOptions
from quizwright.batch.report import BatchReport, FileReport
from quizwright.batch.run import run_batch

__all__ = ["BatchOptions", "BatchReport", "FileReport", "run_batch"]

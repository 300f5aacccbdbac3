"""What every other package builds on: results, options, errors, progress, files and child processes."""

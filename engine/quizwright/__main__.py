"""`python -m quizwright` is the command line."""

import sys

from quizwright.cli import main

if __name__ == "__main__":
    sys.exit(main())

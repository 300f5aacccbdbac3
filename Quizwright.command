#!/bin/sh
# Double-click this on macOS. The Finder runs it in a terminal.
exec sh "$(dirname "$0")/Quizwright.sh" "$@"

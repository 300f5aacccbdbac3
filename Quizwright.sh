#!/bin/sh
# Double-click this on Linux. It sets Quizwright up, adds it to the desktop's menu, and opens the window.
here=$(dirname "$0")

# The first set-up takes minutes, and needs a terminal to show that it is working.
if [ ! -t 2 ] && [ -z "$QUIZWRIGHT_IN_TERMINAL" ] && ! ls "$here"/.venv/installed-* >/dev/null 2>&1; then
    export QUIZWRIGHT_IN_TERMINAL=1
    for terminal in "x-terminal-emulator -e" "ptyxis --" "gnome-terminal --" "konsole -e" "xterm -e"; do
        command -v "${terminal% *}" >/dev/null && exec $terminal "$0" "$@"
    done
fi

# Every platform has wheels for 3.13.
for python in python3.13 python3.12 python3.11 python3.14 python3; do
    "$python" -c "" 2>/dev/null && break
done
"$python" "$here/run.py" shortcut >/dev/null && "$python" "$here/run.py" "$@" && exit
status=$?
[ "$status" = 127 ] && echo "Quizwright needs Python. Install Python 3.13 from python.org." >&2
[ -t 0 ] && printf "Press Enter to close." && read -r _
exit "$status"

@echo off
rem Double-click this on Windows, or drop a file on it. It sets Quizwright up and opens the window.
setlocal
set "python="
for %%v in (3.14 3.11 3.12 3.13) do py -%%v -c "" >nul 2>&1 && set "python=py -%%v"
if not defined python python -c "" >nul 2>&1 && set "python=python"
if not defined python (
    echo Quizwright needs Python. Install Python 3.13 from python.org, then try again.
    pause
    exit /b 1
)
%python% "%~dp0run.py" shortcut >nul && %python% "%~dp0run.py" %* && exit /b 0
pause
exit /b 1

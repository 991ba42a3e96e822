@echo off
rem A guard that denies a call whose input holds the word given. Git has a find of its own.
%SystemRoot%\System32\find.exe "%~1" >nul
if errorlevel 1 exit 0
echo no %~1 1>&2
exit 2

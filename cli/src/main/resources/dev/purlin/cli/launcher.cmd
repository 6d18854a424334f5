@echo off
rem Starts Purlin's @NAME@ plugin, wherever Purlin is installed. `purlin use` wrote this file; commit it.
setlocal
set "PURLIN_VERSION_FILE=%~dp0..\version"
set "purlin="
for %%p in (purlin.cmd) do set "purlin=%%~$PATH:p"
for %%f in (.venv\Scripts venv\Scripts node_modules\.bin) do if exist "%~dp0..\..\%%f\purlin.cmd" set "purlin=%~dp0..\..\%%f\purlin.cmd"
if defined PURLIN_HOME set "purlin=%PURLIN_HOME%\bin\purlin.cmd"
if not defined purlin goto missing
if exist "%purlin%" goto start

:missing
echo This project needs Purlin: unpack a release and set PURLIN_HOME to its folder. 1>&2
exit /b 1

:start
"%purlin%" plugin @NAME@ %*

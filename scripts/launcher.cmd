@echo off
rem Starts one of Purlin's commands.
setlocal
if not "@NAME@"=="purlin" goto start
if not "%~1"=="plugin" goto start
"%~dp0pulumi-resource-%~2.cmd" %3 %4 %5 %6 %7 %8 %9

:start
set "lib=%~dp0..\lib"
if exist "%~dp0lib\core.jar" set "lib=%~dp0lib"
set "java=java"
if exist "%JAVA_HOME%\bin\java.exe" set "java=%JAVA_HOME%\bin\java.exe"
if exist "%lib%\runtime\bin\java.exe" set "java=%lib%\runtime\bin\java.exe"
"%java%" "@%lib%\java.options" -XX:+UseSerialGC @JIT@ %PURLIN_JAVA_OPTIONS% -cp "@JARS@" @MAIN@ %*
exit /b %errorlevel%

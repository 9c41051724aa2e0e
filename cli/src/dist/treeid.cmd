@echo off
rem Runs treeid from an unpacked release archive.
setlocal
set "TREEID_JAVA=java"
if defined JAVA_HOME set "TREEID_JAVA=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME (if not exist "%TREEID_JAVA%" goto missing) else (where /q java || goto missing)
set "TREEID_JAR=%~dp0lib\treeid.jar"

rem Each of our options gives way to the user's on the same subject.
set "TREEID_LOG=-Xlog:disable -Xlog:all=warning:stderr"
set "TREEID_GC=-XX:+UseSerialGC"
set "TREEID_YOUNG=-Xmn32m"
if not defined TREEID_JAVA_OPTS if not defined JAVA_TOOL_OPTIONS if not defined JDK_JAVA_OPTIONS if not defined _JAVA_OPTIONS goto run
set "TREEID_EARLY=JAVA_TOOL_OPTIONS= JDK_JAVA_OPTIONS="
set "TREEID_ALL=%TREEID_EARLY% TREEID_JAVA_OPTS= _JAVA_OPTIONS="
set | findstr /b /i /l "%TREEID_ALL%" | findstr /r "XX:.Use[A-Za-z0-9]*GC AggressiveHeap XX:Flags= VMOptionsFile= @" >nul && set "TREEID_GC=" && set "TREEID_YOUNG="
set | findstr /b /i /l "%TREEID_ALL%" | findstr /r "Xm[nsx] HeapSize= NewSize= NewRatio= XX:[A-Za-z]*RAM" >nul && set "TREEID_YOUNG="
set | findstr /b /i /l "%TREEID_EARLY%" | findstr /r "Xlog verbose PrintGC VMOptionsFile= @" >nul && set "TREEID_LOG="

:run
set "TREEID_TUNING=-XX:+DisplayVMOutputToStderr %TREEID_LOG% %TREEID_GC% %TREEID_YOUNG%"
"%TREEID_JAVA%" %TREEID_TUNING% %TREEID_JAVA_OPTS% -jar "%TREEID_JAR%" %*
if %ERRORLEVEL% neq 1 exit /b %ERRORLEVEL%

rem 1 is an experiment's "no", but also the status of a JVM that cannot start.
"%TREEID_JAVA%" %TREEID_TUNING% %TREEID_JAVA_OPTS% -jar "%TREEID_JAR%" --version >nul 2>&1 && exit /b 1
rem Java 8 refuses our options. Without them, the jar itself names the version that it needs.
"%TREEID_JAVA%" -jar "%TREEID_JAR%" --version >nul
if %ERRORLEVEL% neq 3 echo treeid: Java could not start; check TREEID_JAVA_OPTS, JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS and _JAVA_OPTIONS. 1>&2
exit /b 3

:missing
echo treeid: Java is missing. Install version 17 or later, and put it on the PATH or in JAVA_HOME. 1>&2
exit /b 3

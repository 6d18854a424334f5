#!/bin/sh
# Starts one of Purlin's commands. `make build` fills in the words between @ signs.
set -euf

self=$0
while [ -h "$self" ]; do
  link=$(readlink "$self")
  case $link in
    /*) self=$link ;;
    *) self=$(dirname "$self")/$link ;;
  esac
done
case $self in
  */*) home=${self%/*} ;;
  *) home=. ;;
esac
# A plugin archive has the command beside lib/ instead of in bin/.
[ -d "$home/lib" ] || home=$home/..
here=$PWD
CDPATH='' cd -P "$home"
home=$PWD
cd "$here"
lib=$home/lib

if [ -x "$lib/runtime/bin/java" ]; then
  java=$lib/runtime/bin/java
elif [ -n "${JAVA_HOME:-}" ] && [ -x "$JAVA_HOME/bin/java" ]; then
  java=$JAVA_HOME/bin/java
elif command -v java >/dev/null; then
  java=java
else
  echo "${0##*/} needs Java 17 or later: put java on PATH, or set JAVA_HOME." >&2
  exit 1
fi

# The JVM announces these variables on every start, and Pulumi would show that, so they go on the command line.
options="${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-} ${PURLIN_JAVA_OPTIONS:-}"
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
case $options in
  *-XX:+Use*GC*) ;;
  *) options="-XX:+UseSerialGC $options" ;;
esac

# Pulumi's plugin installer drops file times, and the class archive is valid only with the one that the jar had.
if [ -e "$lib/undated" ]; then
  { TZ=UTC0 touch -t 202001010000 "$lib/purlin.jar" && rm -f "$lib/undated"; } 2>/dev/null || true
fi
archive=-XX:SharedArchiveFile=$lib/@NAME@.jsa
[ -z "${PURLIN_TRAINING:-}" ] || archive=-XX:ArchiveClassesAtExit=$lib/@NAME@.jsa

# Pulumi starts a plugin for every run, so the JVM and Netty are spared all that pays off only in a long-lived server.
# The stack has room for JSON that nests to the stated limit.
netty=-Dio.grpc.netty.shaded.io.netty
tuning="@JIT@ -XX:C1MaxInlineSize=10 -XX:-UsePerfData -Xms16m -Xss16m
  -Dsun.reflect.inflationThreshold=100000 -Dio.grpc.netty.useCustomAllocator=false
  $netty.allocator.type=unpooled $netty.jfr.enabled=false $netty.leakDetection.level=disabled
  $netty.machineId=00:00:00:00:00:01 $netty.noUnsafe=true $netty.transport.noNative=true"

# Pulumi reads the port from standard output and shows the rest, so the JVM keeps quiet, also about a stale archive.
quiet="-Xlog:disable -XX:+DisplayVMOutputToStderr -Dsun.misc.unsafe.memory.access=allow"

export PURLIN_HOME="$home"
# shellcheck disable=SC2086 # The options are meant to be split into words.
exec "$java" $quiet "$archive" $tuning $options -cp "$lib/purlin.jar" @MAIN@ "$@"

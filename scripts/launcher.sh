#!/bin/sh
# Starts one of Purlin's commands. `scripts/assemble` fills in the words between @ signs.
set -euf
name=@NAME@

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

# This is how the launchers that `purlin use` writes into a project reach a plugin.
if [ "$name ${1:-}" = "purlin plugin" ] && [ -x "$home/bin/pulumi-resource-${2:-}" ]; then
  plugin=$home/bin/pulumi-resource-$2
  shift 2
  exec "$plugin" "$@"
fi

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

# A start-up cache holds only for jars with the time that it saw. Installers give them the present, which is later than sh's.
if [ "$lib/core.jar" -nt /bin/sh ]; then
  TZ=UTC0 touch -c -t 200101010000 "$lib/cli.jar" "$lib/consul.jar" "$lib/proxmox.jar" "$lib/core.jar" 2>/dev/null || true
fi
if [ "$java" = "$lib/runtime/bin/java" ] && [ -e "$lib/runtime/ahead-of-time" ]; then
  cache=-XX:AOTCache${PURLIN_TRAINING:+Output}=$lib/$name.cache
  # Compiling what the training found busy costs a short run more than it saves.
  options="-XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining $options"
elif [ -n "${PURLIN_TRAINING:-}" ]; then
  cache=-XX:ArchiveClassesAtExit=$lib/$name.cache
else
  cache=-XX:SharedArchiveFile=$lib/$name.cache
fi
# The JVM refuses to start with both.
case $options in
  *-Xshare:* | *-XX:SharedArchiveFile=*) cache=-Xshare:auto ;;
esac

# shellcheck disable=SC2086 # The options are meant to be split into words.
exec "$java" "@$lib/java.options" "$cache" @JIT@ $options -cp "@JARS@" @MAIN@ "$@"

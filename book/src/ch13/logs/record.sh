#!/bin/sh
# Records the outputs of chapter 13 that need more than one JDK, or other people's programs:
# `record.sh VM JDK21 JDK25`, with JDK 17 on the path and Debian's librhino-java, libh2-java and junit4.
# Afterwards, bring the figures in the prose and in `figures/funnel.svg` into line.
set -eu
vm=$(realpath "$1")
cd "$(dirname "$0")"
jars=/usr/share/java
samples=../../../../jdk-samples
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

"$vm" --jdk "$2" $samples/ch13/Library.java >library-21.txt
"$vm" --jdk "$3" $samples/ch13/Library.java >library-25.txt
java -version 2>version-hotspot.txt
"$vm" -version 2>version-siphon.txt

# run NAME ARGUMENT...: runs the VM, and keeps the whole of its log under that name.
run() {
    name=$1
    shift
    "$vm" "-Xlog:all:file=$work/$name.log:tags" "$@"
}

run Hello -cp $samples/ch01 Hello >/dev/null
run javac -m jdk.compiler/com.sun.tools.javac.Main -d "$work" $samples/bench/*.java
run Rhino -jar $jars/js.jar \
    -e 'function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2) } print(fib(30))' >rhino.txt
run H2 -cp $jars/h2.jar org.h2.tools.Shell -url jdbc:h2:mem: \
    -sql 'select mod(x, 3) r, sum(x) total from system_range(1, 1000000) group by r' >h2.txt
javac -cp $jars/junit4.jar -d "$work" CupTest.java
run JUnit -cp "$jars/junit4.jar:$work" org.junit.runner.JUnitCore CupTest |
    grep -v -e 'at org.junit' -e '^$' >junit.txt

# row TITLE PATTERN: how many lines of each log match.
row() {
    printf '| %s |' "$1"
    for name in Hello JUnit Rhino H2 javac; do printf ' %s |' "$(grep -cE "$2" "$work/$name.log")"; done
    echo
}
{
    echo '| | Hello | JUnit | Rhino | H2 | javac |'
    echo '|---|--:|--:|--:|--:|--:|'
    row 'Classes loaded' '^.class,load'
    row 'Native methods bound' '^.jni,resolve'
    row 'Call sites linked' '^.methodhandles,indy'
    row 'Methods that ran' '^.interpreter,translate'
    row 'Compiled as templates' '^.jit,compilation.* 3  .*bytes\)$'
    row 'Optimised' '^.jit,compilation.* 4  .*bytes\)$'
    row 'Pauses' '^.gc *\] .*Pause'
} >counts.txt

#!/bin/sh
# Records the logs that chapter 9 quotes and plots: `record.sh VM [NAME...]`, on an idle machine.
# Afterwards, `INSTA_UPDATE=always cargo test -p ch09-collectors book` redraws the tables and plots,
# and the figures in the prose have to be brought into line.
set -eu
vm=$(realpath "$1")
shift
wanted=" $* "
cd "$(dirname "$0")"
classes=$(mktemp -d)
trap 'rm -r "$classes"' EXIT
javac -d "$classes" ../../../../jdk-samples/ch09/*.java

# log NAME COMMAND...: keeps the log of the quickest of three runs, if that name is wanted.
log() {
    name=$1 best=
    shift
    case $wanted in "  " | *" $name "*) ;; *) return ;; esac
    for _ in 1 2 3; do
        start=$(date +%s%N)
        CLASSPATH=$classes "$@" >"$classes/log"
        took=$(($(date +%s%N) - start))
        if [ "$took" -le "${best:-$took}" ]; then
            best=$took
            # A program that calls System.gc does so to mark the end of its setting up.
            awk '{ all = all $0 "\n" } /System.gc/ { all = "" } END { printf "%s", all }' \
                "$classes/log" >"$name.log"
        fi
    done
}

shop="-Xms220m -Xmx220m -Xlog:gc Shop 1000000 9000000"
log shop-serial "$vm" -XX:+UseSerialGC -Xmn16m $shop
log shop-parallel "$vm" -XX:+UseParallelGC -Xmn16m $shop
log shop-cms "$vm" -XX:+UseConcMarkSweepGC -Xmn16m $shop
log shop-g1 "$vm" -XX:+UseG1GC -XX:MaxGCPauseMillis=10 $shop
log g1-200 "$vm" -XX:+UseG1GC $shop

for n in 1 2 8; do
    log threads-$n "$vm" -XX:+UseParNewGC -XX:ParallelGCThreads=$n -Xms600m -Xmx600m -Xmn64m \
        -Xlog:gc Shop 500000 3000000
done

goal="-XX:+UseParallelGC -XX:ParallelGCThreads=1 -Xmx400m -Xlog:gc,gc+heap"
log goal-ratio-99 "$vm" $goal Shop 20000 1500000
log goal-ratio-1 "$vm" $goal -XX:GCTimeRatio=1 Shop 20000 1500000
log goal-pause "$vm" $goal -XX:MaxGCPauseMillis=1 Shop 20000 1500000

cms="-XX:+UseConcMarkSweepGC -XX:+UseCMSInitiatingOccupancyOnly -Xlog:gc"
at=-XX:CMSInitiatingOccupancyFraction
for n in 50 75 98; do
    log fraction-$n "$vm" $cms $at=$n -Xms64m -Xmx64m -Xmn8m Shop 250000 3000000
done
peak="-Xms600m -Xmx600m -Xmn200m Peak 2000000 1500000"
log core-idle taskset -c 0 "$vm" $cms $at=100 $peak
log core-marking taskset -c 0 "$vm" $cms $at=10 $peak
log remark-before "$vm" $cms $at=10 $peak
log remark-after "$vm" $cms $at=10 -XX:+CMSScavengeBeforeRemark $peak

for n in 04 08 16 24 32 40 50; do
    log xmn-$n "$vm" -Xms64m -Xmx64m -Xmn${n#0}m -Xlog:gc Requests 500000
done
for n in 8 32; do
    log ages-$n "$vm" -Xms64m -Xmx64m -Xmn${n}m -Xlog:gc+heap,gc+age::none Requests 30000
done
for n in 15 2; do
    log tenure-$n "$vm" -Xmn64m -XX:SurvivorRatio=2 -XX:MaxTenuringThreshold=$n \
        -Xlog:gc+age::none Shop 30000 500000
done
for n in 36 40 48 64; do
    log old-$n "$vm" -Xms${n}m -Xmx${n}m -Xmn8m -Xlog:gc::none Shop 250000 3000000
done
log leak "$vm" -Xmx16m -Xmn2m -Xlog:gc Leak
log frames "$vm" -XX:+UseG1GC -Xms32m -Xmx32m -Xlog:gc,gc+heap::none Frames

zgc="java -XX:+UseZGC -Xlog:gc+phases"
log zgc-small $zgc -Xmx150m Shop 300000 3000000
log zgc-large $zgc -Xmx1000m Shop 3000000 10000000

# The excerpts that the pages show.
grep -v Young shop-cms.log | sed -n 10,17p >cms.txt
grep -v Normal shop-g1.log | grep -m1 -B5 -A1 Mixed | cut -d' ' -f2- >g1.txt
for name in goal-ratio-99 goal-ratio-1 goal-pause; do
    printf '%-14s' $name
    grep -o '0K([0-9]*K) From' $name.log | head -9 | awk -F'[(K]' '{ printf "%7d", $3 } END { print "" }'
done >eden.txt
for n in 8 32; do grep 'GC(4)' ages-$n.log | grep -v 'Age table' | sed 's/DefNew.*From/From/' >ages-$n.txt; done
for n in 15 2; do grep 'GC([3-6]) - age' tenure-$n.log | cut -d, -f1 >tenure-$n.txt; done
for name in before after; do grep Pause remark-$name.log | tail -7 | cut -d' ' -f2- >remark-$name.txt; done
grep 'GC(0)' frames.log >frames.txt
for n in 36 40 48 64; do grep -c Full old-$n.log; done >old.txt

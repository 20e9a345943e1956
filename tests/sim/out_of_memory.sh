#!/usr/bin/env bash
# Runs the program $1 on a large level under ever higher caps on its memory, until it succeeds.
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
awk -v side=400 'BEGIN {
    for (at = 0; at < side * side; ++at) print "v", at % side, 0, int(at / side)
    for (at = 1; at < side * (side - 1); ++at) if (at % side) print "f", at, at + side, at + side + 1, at + 1
}' > "$folder/big.obj"
printf 'duration = 0.1\nbackend = "static"\nlevel = "big.obj"\n[character]\nposition = [5, 1, 5]\n' > "$folder/big.toml"

refusals=0
for megabytes in $(seq 16 8 1000); do
    capped() { (ulimit -v $((megabytes * 1024)) && exec "$@" > /dev/null) 2>&1; }
    capped "$1" --version > /dev/null 2>&1 || continue
    said=$(capped "$1" sim "$folder/big.toml" --last)
    case "$?:$said" in
        0:*) [ "$refusals" -gt 0 ]; exit ;;
        2:*big.*"out of memory"*) refusals=$((refusals + 1)) ;;
        *) echo "With $megabytes MB: $said"; exit 1 ;;
    esac
done
exit 1

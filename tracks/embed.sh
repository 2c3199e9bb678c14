#!/bin/sh
# Prints a C file that holds the given track files, so that the one binary runs anywhere.
# Usage: sh tracks/embed.sh FILE...
set -eu

echo '/* Written by tracks/embed.sh. */'
echo '#include "driftty/store/catalog.h"'

index=0
for file in "$@"; do
    bytes=$(od -A n -v -t u1 <"$file")
    printf '\nstatic const unsigned char track_%d[] = {\n' "$index"
    printf '%s\n' "$bytes" | sed -e 's/[0-9][0-9]*/&,/g' -e 's/  */ /g'
    echo ' 0};'
    index=$((index + 1))
done

printf '\nconst struct shipped_track shipped_tracks[] = {\n'
index=0
for file in "$@"; do
    name=${file##*/}
    printf '    {"%s", track_%d, sizeof track_%d - 1},\n' "${name%.track}" "$index" "$index"
    index=$((index + 1))
done
echo '    {NULL, NULL, 0},'
echo '};'

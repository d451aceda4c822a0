#!/bin/bash
# Runs the examples in Markdown pages, and model files: run-examples.sh BUILD FILE...
#   console blocks   the commands must print what follows them
#   force blocks     must be accepted by `raygyro split`, like model files
#   c blocks         must compile with $COMPILE and $LIBS, and exit 0
set -eu
shopt -s nullglob

here=$(dirname "$0")
PATH=$(realpath "$1"):$PATH
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
passed=0
failed=0

# Commands run in a copy of the sources, so that they may write files.
in_copy() {
    (cd "$work/tree" && "$@") </dev/null
}

check_console() {
    awk -f "$here/session.awk" "$1" >"$work/session"
    in_copy bash "$work/session" >"$work/transcript" 2>&1
    awk -f "$here/matches.awk" "$1" "$work/transcript" && return
    diff -u --label documented --label actual "$1" "$work/transcript"
    return 1
}

check_force() {
    raygyro split "$1" >/dev/null
}

check_c() {
    # shellcheck disable=SC2086 # lists of words
    $COMPILE "$1" $LIBS -o "$work/example" && in_copy "$work/example"
}

# check PLACE FILE
check() {
    case $2 in
    *.console) set -- "$1" check_console "$2" ;;
    *.force) set -- "$1" check_force "$2" ;;
    *.c) set -- "$1" check_c "$2" ;;
    *) return ;;
    esac
    if "$2" "$3" >"$work/log" 2>&1; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "$1: this example fails"
        cat "$work/log"
    fi
}

check_page() {
    rm -rf "$work/blocks" "$work/tree"
    mkdir "$work/blocks" "$work/tree"
    cp -R README.md bench docs include "$work/tree"
    awk -v folder="$work/blocks" -f "$here/extract.awk" "$1"
    for block in "$work"/blocks/*; do
        name=${block##*/}
        check "$1:$((10#${name%%.*}))" "$block"
    done
}

for file in "$@"; do
    case $file in
    *.md) check_page "$file" ;;
    *) check "$file" "$file" ;;
    esac
done

echo "examples: $passed passed, $failed failed"
[ "$failed" = 0 ] && [ "$passed" -gt 0 ]

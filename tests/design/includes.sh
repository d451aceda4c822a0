#!/bin/sh
# Fails if an include in src/ breaks the table of folders in docs/design.md, or if that table lets
# includes run both ways.
set -eu
cd "$(dirname "$0")/../.."

awk '
function fail(message) {
    print FILENAME ":" FNR ": " message
    failed = 1
}

FILENAME == "docs/design.md" {
    if (/^## /)
        in_table = ($0 == "## Folders")
    if (!in_table || !/^\| `/)
        next
    gsub(/`/, "")
    split($0, cells, "|")
    count = split(cells[4], used, " ")
    for (k = 1; k <= count; k++) {
        if (!(used[k] in listed))
            fail(used[k] " does not stand above " $2)
        allowed[$2, used[k]] = 1
    }
    listed[$2] = allowed[$2, $2] = 1
    next
}

FNR == 1 {
    split(FILENAME, path, "/")
    folder = path[2]
    if (!(folder in listed))
        fail(folder " is not in docs/design.md")
}

/^ *# *include *["<][^">]*\// {
    split($0, header, /["<\/]/)
    is_ours = /include *"/ || (header[2] in listed)
    if (is_ours && !((folder, header[2]) in allowed))
        fail(folder " may not include " header[2])
}

END { exit failed }
' docs/design.md src/*/*.[ch] >&2

# Writes each fenced block of a Markdown page to the file FOLDER/LINE.LANGUAGE.

/^ *```/ {
    if (inside) {
        close(file)
    } else {
        indent = index($0, "`")
        file = sprintf("%s/%05d.%s", folder, NR, substr($1, 4))
    }
    inside = !inside
    next
}

inside { print substr($0, indent) > file }

END {
    if (inside) {
        print FILENAME ": a block is never closed"
        exit 1
    }
}

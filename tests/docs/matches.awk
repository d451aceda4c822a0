# Succeeds if the second file has the lines of the first, where "..." stands for any lines.

function matches(i, j) {
    for (; i <= wanted_count && wanted[i] != "..."; i++)
        if (j > got_count || wanted[i] != got[j++])
            return 0
    if (i > wanted_count)
        return j > got_count
    for (; j <= got_count + 1; j++)
        if (matches(i + 1, j))
            return 1
    return 0
}

# Appending "" keeps awk from comparing lines as numbers.
FILENAME == ARGV[1] { wanted[++wanted_count] = $0 ""; next }
{ got[++got_count] = $0 "" }

END { exit !matches(1, 1) }

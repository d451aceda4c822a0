# Turns a console block into a script that shows each command and then runs it, so that the
# script prints the block again. A command follows "$ ", and goes on after "\" or "> ".

function finish_command() {
    if (shown != "")
        printf "show <<'END_OF_COMMAND'\n%sEND_OF_COMMAND\n%s", shown, command
    shown = command = ""
}

# `show` keeps the status, for `echo $?`.
BEGIN { print "show() { local status=$?; cat; return $status; }" }

{
    if (/^\$ /)
        finish_command()
    if (/^\$ / || (shown != "" && /^> /))
        command = command substr($0, 3) "\n"
    else if (command ~ /\\\n$/)
        command = command $0 "\n"
    else {
        finish_command()
        next
    }
    shown = shown $0 "\n"
}

END { finish_command() }

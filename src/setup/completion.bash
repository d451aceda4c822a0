# Bash completion for raygyro. The commands and options are read from the program's own help.
_raygyro() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} program=${COMP_WORDS[0]}
    local commands command='' choices='' typed
    commands=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    for typed in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [ -z "$command" ] && grep -qxF -- "$typed" <<<"$commands"; then
            command=$typed
        fi
    done
    case $before in
    -f | --format | --method)
        # A refusal lists the values that there are.
        choices=$("$program" "${command:-eom}" "$before" '?' -e v 2>&1 |
            sed -n 's/^hint: .* are //p' | tr -d ,)
        ;;
    *)
        if [[ $word == -* ]]; then
            choices=$("$program" ${command:+"$command"} --help | sed -n 's/^  [-a-z, ]\{4\}\(--[a-z-]*\).*/\1/p')
        elif [ -z "$command" ]; then
            choices=$commands
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _raygyro raygyro

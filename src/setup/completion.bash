# Bash completion for raygyro. All that it offers is read from the program's own help.
_raygyro() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local program=${COMP_WORDS[0]/#\~\//$HOME/} commands command='' choices='' list='' typed help
    # Bash makes three words of --format=json.
    if [ "$word" = = ]; then
        word=''
    elif [ "$before" = = ]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    commands=$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    for typed in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [ -z "$command" ] && grep -qxF -- "$typed" <<<"$commands"; then
            command=$typed
        fi
    done
    help=$("$program" ${command:+"$command"} --help 2>/dev/null)
    case $before in
    -f | --format) list=Formats ;;
    --method) list=Methods ;;
    --limit) list=Limits ;;
    esac
    if [ -n "$list" ]; then
        choices=$(sed -n "/^$list:/,/^\$/s/^  //p" <<<"$help" | tr -d ,)
    elif [[ $word == -* ]]; then
        choices=$(sed -n 's/^  [-a-z, ]\{4\}\(--[a-z-]*\).*/\1/p' <<<"$help")
    elif [ -z "$command" ]; then
        choices=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
    if [ "$list" = Limits ]; then
        COMPREPLY=("${COMPREPLY[@]/%/=}")
        compopt -o nospace 2>/dev/null || true
    fi
}
complete -o default -F _raygyro raygyro

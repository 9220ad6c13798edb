# shellcheck shell=bash
# Bash completion for objlens. Options and their values come from the tool itself.

# A line for each option in --help: "-B", "-f --format=", "--color[=".
_objlens_options() {
    LC_ALL=C "$1" --help 2>/dev/null | sed -nE '
        s/^  (-[[:alnum:]]), (--[a-z-]+(\[?=)?).*/\1 \2/p
        s/^ {6}(--[a-z-]+(\[?=)?).*/\1/p
        s/^  (-[[:alnum:]]) .*/\1/p'
}

# A tool lists an option's values when it refuses one. If it takes any text, --help ends it.
_objlens_values() {
    LC_ALL=C OBJLENS_COLUMNS=0 "$1" "$2=%" --help 2>&1 >/dev/null | sed -nE 's/.*(one of|they are): //p' | tr -d ,
}

_objlens() {
    local tool=${1/#\~\//$HOME/} word=$2 previous=$3 option='' words='' i
    COMPREPLY=()
    for ((i = 1; i < COMP_CWORD; i++)); do
        [[ ${COMP_WORDS[i]} == -- ]] || continue
        if [[ $tool == *-explain ]] && declare -F _command_offset >/dev/null; then
            _command_offset $((i + 1))
        elif [[ $tool == *-explain ]] && ((COMP_CWORD == i + 1)); then
            mapfile -t COMPREPLY < <(compgen -c -- "$word" | sort -u)
        fi
        return 0
    done

    # Bash splits --format=js into three words.
    if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        option=$previous word=''
    elif [[ $previous == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $previous == -* ]]; then
        local letter name
        while read -r letter name; do
            name=${name:-$letter}
            [[ $name == *[a-z]= && ($previous == "$letter" || $previous= == "$name") ]] &&
                option=${name%=}
        done < <(_objlens_options "$tool")
    fi

    if [[ $option == --* ]]; then
        words=$(_objlens_values "$tool" "$option")
    elif [[ $word == -* ]]; then
        words=$(_objlens_options "$tool" | sed 's/\[=//')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    if [[ ${#COMPREPLY[@]} -eq 1 && ${COMPREPLY[0]} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}

complete -o default -F _objlens ol-nm ol-objdump ol-readelf ol-size reloc-explain link-explain

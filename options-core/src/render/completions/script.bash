# Sets paths, delimiter and offers for a place on the command line, or fails.
_%%NAME%%_offers() {
    case $1 in
%%OFFERS%%
        *) return 1 ;;
    esac
}

_%%NAME%%_complete() {
    local line=${COMP_LINE:0:COMP_POINT} paths=0 delimiter= typed= word previous
    local -a offers=()
    # COMP_WORDS is split at = and :, so the last two words are taken from the line.
    local two_words='([^[:space:]]*)[[:space:]]+(([^[:space:]\\]|\\.)*)$'
    local sub_option='^(-[^=,]*:)(.*,)?([^,=]*=)?([^,]*)$'
    [[ $line =~ $two_words ]] && previous=${BASH_REMATCH[1]} word=${BASH_REMATCH[2]}

    if [[ $line == *' -- '* ]]; then
        _%%NAME%%_offers positional
    elif [[ $word != --* ]] && _%%NAME%%_offers "$previous "; then
        :
    elif [[ $word =~ $sub_option ]] && _%%NAME%%_offers "${BASH_REMATCH[1]}${BASH_REMATCH[3]}"; then
        typed=${word%"${BASH_REMATCH[4]}"}
    elif [[ $word == -*=* ]]; then
        [[ $word =~ ^[^=]*= ]] && typed=$BASH_REMATCH
        _%%NAME%%_offers "$typed"
    elif [[ $word == -* ]]; then
        _%%NAME%%_offers -
    elif [[ $word == @* ]] && _%%NAME%%_offers @; then
        typed=@
    else
        _%%NAME%%_offers positional
    fi
    local rest=${word#"$typed"}
    if [[ $delimiter && $rest == *"$delimiter"* ]]; then
        rest=${rest##*"$delimiter"}
        typed=${word%"$rest"}
    fi

    # Readline replaces only what follows the last = or :.
    local breaks=${COMP_WORDBREAKS//[^=:]/} kept= offer
    [[ $breaks ]] && kept=${word%"${word##*[$breaks]}"}
    COMPREPLY=()
    if ((paths)); then
        compopt -o filenames 2>/dev/null
        rest=${rest#[\"\']}
        while IFS= read -r offer; do
            [[ $typed != "$kept" && -d $offer ]] && offer+=/ && compopt -o nospace 2>/dev/null
            offer=$typed$offer
            COMPREPLY+=("${offer#"$kept"}")
        done < <(compgen -f -- "${rest//\\/}")
    fi
    for offer in "${offers[@]}"; do
        [[ $offer == *[![:alnum:]_.,:=+@/-]* ]] && ((!paths)) && printf -v offer %q "$offer"
        [[ $offer == "$rest"* ]] && offer=$typed$offer && COMPREPLY+=("${offer#"$kept"}")
    done
    if [[ ${#COMPREPLY[@]} == 1 && ($COMPREPLY == *[=:] || $delimiter || $typed == -*[:,]) ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}

complete -F _%%NAME%%_complete -- %%PROGRAM%%

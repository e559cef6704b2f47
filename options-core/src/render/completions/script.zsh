#compdef %%WORD%%

# Sets paths, delimiter and offers for a place on the command line, or fails.
_%%NAME%%_offers() {
    case $1 in
%%OFFERS%%
        *) return 1 ;;
    esac
}

# Sets key if the words before leave the cursor at a value or past the options, and is_operand for the latter.
_%%NAME%%_read_words() {
    local earlier paths delimiter
    local -a offers
    local -i count=0
    for earlier in "${(@Q)words[2,CURRENT-1]}"; do
        if [[ -n $key && -z $is_operand ]]; then
            key=
        elif [[ -n $is_operand || $earlier != [-@]?* ]]; then
            count+=1
            _%%NAME%%_offers "after $count" && key="after $count" is_operand=1 && return
        elif [[ $earlier == -- ]]; then
            key=positional is_operand=1
        elif _%%NAME%%_offers "$earlier "; then
            key="$earlier "
        fi
    done
}

# Extends key by the longest start of the word that is one, and sets typed to that. A delimiter starts an item afresh.
_%%NAME%%_read_word() {
    local text=$key list= separator= paths delimiter
    local -a offers
    local -i i
    [[ -n $key ]] && _%%NAME%%_offers "$key" && list=$key separator=$delimiter
    for (( i = 1; i <= $#word; i++ )); do
        text+=$word[i]
        if _%%NAME%%_offers "$text"; then
            key=$text typed=$word[1,i]
            [[ -n $separator ]] || list=$key separator=$delimiter
        elif [[ $word[i] == "$separator" ]]; then
            key=$list text=$list typed=$word[1,i]
        fi
    done
}

_%%NAME%%_complete() {
    local word=$PREFIX key= is_operand= paths=0 delimiter= typed=
    local -a offers
    (( CURRENT > 2 )) && _%%NAME%%_read_words
    if [[ -z $is_operand ]]; then
        [[ $word == --* ]] && key=
        [[ -n $key || $word == [-@]* ]] && _%%NAME%%_read_word
    fi

    if [[ -n $key ]]; then
        _%%NAME%%_offers "$key"
    elif [[ $word == -* ]]; then
        _%%NAME%%_offers "names$word[1,2]" || _%%NAME%%_offers names
    else
        _%%NAME%%_offers positional
    fi
    compset -p $#typed
    [[ -n $delimiter ]] && compset -P "*${(b)delimiter}"
    # The shell expands a tilde only if it starts a word, outside quotes.
    if (( paths )) && [[ -n $IPREFIX$compstate[quote] && $PREFIX == (\\|)\~/* ]]; then
        PREFIX=$HOME/${PREFIX#*/}
    fi

    # A word that ends in =, : or a comma is not finished, so no space follows it.
    local unfinished='([^:]|\\:)#(=|,|\\:)(|:*)'
    local -a open=(${(M)offers:#$~unfinished}) closed=(${offers:#$~unfinished}) ending
    [[ -n $delimiter || $typed == -*[:,] ]] && ending=(-q -S ${delimiter:-,})
    local found=1
    (( $#offers )) && _describe option closed $ending -- open -S '' && found=0
    (( paths )) && _files && found=0
    return found
}

if [[ $funcstack[1] == _%%WORD%% ]]; then
    _%%NAME%%_complete "$@"
else
    compdef _%%NAME%%_complete %%PROGRAM%%
fi

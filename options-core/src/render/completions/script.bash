# Sets paths, delimiter and offers for a place on the command line, or fails.
_%%NAME%%_offers() {
    case $1 in
%%OFFERS%%
        *) return 1 ;;
    esac
}

# Reads the line up to the cursor, because COMP_WORDS keeps quotes and is split at = and :. Sets word and those
# before it as the program would get them, the quote that is still open, and the text that Readline replaces.
_%%NAME%%_read_line() {
    local line=${COMP_LINE:0:COMP_POINT} variable='^\$([[:alpha:]_][[:alnum:]_]*|\{[[:alpha:]_][[:alnum:]_]*\})'
    local -i i word_start=0 break_end=0 quote_end=0
    local c name
    for ((i = 0; i < ${#line}; i++)); do
        c=${line:i:1}
        if [[ $c == "$quote" ]]; then
            quote=
        elif [[ $quote == "'" ]]; then
            word+=$c
        elif [[ $c == '\' && (! $quote || ${line:i+1:1} != [!\$\`\"\\]) ]]; then
            ((++i < ${#line})) && word+=${line:i:1} || line=${line%?}
        elif [[ $c == '$' && ${line:i} =~ $variable && ${line:i} != "$BASH_REMATCH" ]]; then
            name=${BASH_REMATCH//[\$\{\}]/}
            word+=${!name-} i+=${#BASH_REMATCH}-1
        elif [[ $quote ]]; then
            word+=$c
        elif [[ $c == [\"\'] ]]; then
            quote=$c quote_end=i+1
        elif [[ $c == [[:space:]] ]]; then
            ((i > word_start)) && before+=("$word")
            word= word_start=i+1 break_end=i+1
        else
            word+=$c
            if [[ $COMP_WORDBREAKS == *"$c"* ]]; then
                [[ $c == @ ]] && break_end=i || break_end=i+1
            fi
        fi
    done
    [[ $quote ]] && replaced=${line:quote_end} || replaced=${line:break_end}
}

# Sets quoted to the text as it must be typed at the cursor.
_%%NAME%%_quote() {
    local c
    quoted=
    if [[ $1 != *[![:alnum:]_.,:=+@/-]* ]]; then
        quoted=$1
    elif [[ ! $quote ]]; then
        printf -v quoted %q "$1"
    else
        while IFS= read -r -d '' -n 1 c; do
            case $quote$c in
                \'\' | \"!) quoted+=$quote\\$c$quote ;;
                \"[\$\`\"\\]) quoted+=\\$c ;;
                *) quoted+=$c ;;
            esac
        done < <(printf %s "$1")
        # Readline would take a last quote for the closing one.
        if [[ $quoted == *"$quote" ]]; then quoted+=$quote; fi
    fi
}

# Adds the paths that start with rest. What was typed stays, with its quotes and variables.
_%%NAME%%_add_paths() {
    [[ $rest == '~' ]] && rest+=/ replaced+=/
    local home path name=${rest##*/} tilde='^(~[[:alnum:]_.-]*)/'
    local -a found=()
    if [[ $rest =~ $tilde ]]; then
        tilde=${BASH_REMATCH[1]}
        eval "home=$tilde"
        rest=$home${rest#"$tilde"}
        # The shell expands a tilde only if it starts a word, outside quotes.
        if [[ ($typed || $quote) && $replaced == *"$tilde"/* ]]; then
            _%%NAME%%_quote "$home"
            replaced=${replaced%"$tilde"/*}$quoted/${replaced##*"$tilde"/}
        fi
    fi
    # A name that was typed plainly is replaced whole, so its letter case can be corrected.
    [[ $name != *[![:alnum:]_.-]* && $replaced == *"$name" ]] || name=
    while IFS= read -r -d '' path; do
        found+=("$path")
    done < <(
        set +f
        shopt -s nullglob
        shopt -u failglob nocaseglob
        [[ $name && $(bind -v 2>/dev/null) == *'completion-ignore-case on'* ]] && shopt -s nocaseglob
        for path in "$rest"*; do printf '%s\0' "$path"; done
    )
    compopt -o filenames -o noquote 2>/dev/null
    for path in "${found[@]}"; do
        _%%NAME%%_quote "${path:${#rest}-${#name}}"
        [[ ${#found[@]} == 1 && -d $path ]] && quoted+=/
        COMPREPLY+=("${replaced%"$name"}$quoted")
    done
}

# Sets key if the words before leave the cursor at a value or past the options, and is_operand for the latter.
_%%NAME%%_read_words() {
    local earlier paths delimiter offers
    local -i count=0
    for earlier in "${before[@]:1}"; do
        if [[ $key && ! $is_operand ]]; then
            key=
        elif [[ $is_operand || $earlier != [-@]?* ]]; then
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
    local text=$key list= separator= paths delimiter offers
    local -i i
    [[ $key ]] && _%%NAME%%_offers "$key" && list=$key separator=$delimiter
    for ((i = 0; i < ${#word}; i++)); do
        text+=${word:i:1}
        if _%%NAME%%_offers "$text"; then
            key=$text typed=${word:0:i+1}
            [[ $separator ]] || list=$key separator=$delimiter
        elif [[ ${word:i:1} == "$separator" ]]; then
            key=$list text=$list typed=${word:0:i+1}
        fi
    done
}

_%%NAME%%_complete() {
    local word= key= is_operand= quote= replaced= paths=0 delimiter= typed= quoted offer
    local -a before=() offers=()
    _%%NAME%%_read_line
    _%%NAME%%_read_words
    if [[ ! $is_operand ]]; then
        [[ $word == --* ]] && key=
        [[ $key || $word == [-@]* ]] && _%%NAME%%_read_word
    fi

    if [[ $key ]]; then
        _%%NAME%%_offers "$key"
    elif [[ $word == -* ]]; then
        _%%NAME%%_offers "names${word:0:2}" || _%%NAME%%_offers names
    else
        _%%NAME%%_offers positional
    fi
    local rest=${word#"$typed"}
    if [[ $delimiter && $rest == *"$delimiter"* ]]; then
        rest=${rest##*"$delimiter"}
        typed=${word%"$rest"}
    fi

    COMPREPLY=()
    for offer in "${offers[@]}"; do
        [[ $offer == "$rest"* ]] && _%%NAME%%_quote "${offer#"$rest"}" && COMPREPLY+=("$replaced$quoted")
    done
    ((paths)) && _%%NAME%%_add_paths
    if [[ ${#COMPREPLY[@]} == 1 && ($COMPREPLY == *[=:/,] || $delimiter || $typed == -*[:,]) ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}

complete -F _%%NAME%%_complete -- %%PROGRAM%%

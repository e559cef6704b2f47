#compdef %%WORD%%

# Sets paths, delimiter and offers for a place on the command line, or fails.
_%%NAME%%_offers() {
    case $1 in
%%OFFERS%%
        *) return 1 ;;
    esac
}

_%%NAME%%_complete() {
    local word=$PREFIX paths=0 delimiter= typed= MATCH MBEGIN MEND
    local -a offers match mbegin mend
    local sub_option='^(-[^=,]*:)(.*,)?([^,=]*=)?([^,]*)$'

    if (( ${words[(i)--]} < CURRENT )); then
        _%%NAME%%_offers positional
    elif [[ $word != --* ]] && _%%NAME%%_offers "${(Q)words[CURRENT-1]} "; then
        :
    elif [[ $word =~ $sub_option ]] && _%%NAME%%_offers "$match[1]$match[3]"; then
        typed=$match[1]$match[2]$match[3]
    elif [[ $word =~ '^-[^=]*=' ]]; then
        typed=$MATCH
        _%%NAME%%_offers $typed
    elif [[ $word == -* ]]; then
        _%%NAME%%_offers $word[1,2] || _%%NAME%%_offers -
    elif [[ $word == @* ]] && _%%NAME%%_offers @; then
        typed=@
    else
        _%%NAME%%_offers positional
    fi
    compset -p $#typed
    [[ -n $delimiter ]] && compset -P "*${(b)delimiter}"
    # The shell expands a tilde only if it starts a word, outside quotes.
    if (( paths )) && [[ -n $IPREFIX$compstate[quote] && $PREFIX == (\\|)\~/* ]]; then
        PREFIX=$HOME/${PREFIX#*/}
    fi

    # A word that ends in = or : is not finished, so no space follows it.
    local unfinished='([^:]|\\:)#(=|\\:)(|:*)'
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

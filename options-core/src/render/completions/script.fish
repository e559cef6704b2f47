# For a place on the command line, prints whether paths fit, the delimiter and the words, or fails.
function __%%NAME%%_offers
    if false
%%OFFERS%%
    else
        return 1
    end
end

# Prints the paths that start with the text, as fish would for any command. A tilde and variables stay as typed.
function __%%NAME%%_paths
    set -l token (string escape --no-quoted -- "$argv[1]" | string replace --regex --all -- '^\\\\(?=~)|\\\\(?=\$\w+/)' '')
    complete --do-complete "__%%NAME%%_paths $token"
end

# Prints the key of the place that these words leave the cursor at, if that is a value or past the options.
function __%%NAME%%_read_words
    set -l key
    set -l count 0
    for earlier in $argv
        if string match --quiet -- '* ' "$key"
            set key
        else if test -n "$key"; or not string match --quiet --regex -- '^[-@].' "$earlier"
            set count (math $count + 1)
            __%%NAME%%_offers "after $count" >/dev/null; and set key "after $count"; and break
        else if test "x$earlier" = x--
            set key positional
        else if __%%NAME%%_offers "$earlier " >/dev/null
            set key "$earlier "
        end
    end
    printf '%s\n' "$key"
end

# Extends a key by the longest start of the word that is one, and prints both. A delimiter starts an item afresh.
function __%%NAME%%_read_word --argument-names key word
    set -l text "$key"
    set -l list "$key"
    set -l offers (__%%NAME%%_offers "$key")
    set -l separator "$offers[2]"
    set -l seen ''
    set -l typed ''
    for c in (string split -- '' "$word")
        set text "$text$c"
        set seen "$seen$c"
        if set offers (__%%NAME%%_offers "$text")
            set key "$text"
            set typed "$seen"
            test -z "$separator"; and set list "$key"; and set separator "$offers[2]"
        else if test "x$c" = "x$separator"
            set key "$list"
            set text "$list"
            set typed "$seen"
        end
    end
    printf '%s\n' "$key" "$typed"
end

function __%%NAME%%_complete
    set -l before (commandline --current-process --tokenize --cut-at-cursor)
    set -l word (commandline --current-token --cut-at-cursor | string unescape)
    set -l key (__%%NAME%%_read_words $before[2..])
    set -l typed ''
    set -l offers

    if string match --quiet --regex -- '^$| $' "$key"
        string match --quiet -- '--*' "$word"; and set key ''
        if test -n "$key"; or string match --quiet --regex -- '^[-@]' "$word"
            set -l found (__%%NAME%%_read_word "$key" "$word")
            set key "$found[1]"
            set typed "$found[2]"
        end
    end
    if test -n "$key"
        set offers (__%%NAME%%_offers "$key")
    else if string match --quiet -- '-*' "$word"
        set offers (__%%NAME%%_offers names(string sub --length 2 -- "$word"); or __%%NAME%%_offers names)
    else
        set offers (__%%NAME%%_offers positional)
    end
    set --query offers[1]; or return

    set -l rest (string sub --start (math (string length -- "$typed") + 1) -- "$word")
    if test -n "$offers[2]"; and set -l items (string split --right --max 1 -- "$offers[2]" "$rest")
        set typed "$typed$items[1]$offers[2]"
        set rest "$items[2]"
    end
    set -l words $offers[3..]
    test $offers[1] = 1; and set --append words (__%%NAME%%_paths "$rest")
    string join -- \n "$typed"$words
end

complete --command %%PROGRAM%% --no-files --arguments '(__%%NAME%%_complete)'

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

function __%%NAME%%_complete
    set -l before (commandline --current-process --tokenize --cut-at-cursor)
    set -l word (commandline --current-token --cut-at-cursor | string unescape)
    set -l sub_option (string match --regex -- '^(-[^=,]*:)((?:.*,)?)((?:[^,=]*=)?)[^,]*$' "$word")
    set -l typed ''
    set -l offers

    if contains -- -- $before
        set offers (__%%NAME%%_offers positional)
    else if not string match --quiet -- '--*' "$word"; and set offers (__%%NAME%%_offers "$before[-1] ")
    else if set --query sub_option[1]; and set offers (__%%NAME%%_offers "$sub_option[2]$sub_option[4]")
        set typed "$sub_option[2]$sub_option[3]$sub_option[4]"
    else if string match --quiet -- '-*=*' "$word"
        set typed (string match --regex -- '^[^=]*=' "$word")
        set offers (__%%NAME%%_offers $typed)
    else if string match --quiet -- '-*' "$word"
        set offers (__%%NAME%%_offers (string sub --length 2 -- "$word"); or __%%NAME%%_offers -)
    else if string match --quiet -- '@*' "$word"; and set offers (__%%NAME%%_offers @)
        set typed @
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

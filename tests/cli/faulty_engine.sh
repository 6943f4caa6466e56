#!/bin/sh
# A UGI engine for tic-tac-toe that takes the first free square, for tests of outside engines.
# usage: faulty_engine.sh FOLDER FAULT
# It commits FAULT once, at the first `go` of any run. In FOLDER it lists its processes and its input.
folder=$1
echo $$ >>"$folder/pids"

free_square() {
    for square in a1 a2 a3 b1 b2 b3 c1 c2 c3; do
        case $position in
        *$square*) ;;
        *) break ;;
        esac
    done
}

commit() {
    sleep 600 >/dev/null 2>&1 &
    echo $! >>"$folder/pids"
    case $1 in
    crash) kill -s KILL $$ ;;
    exit) echo "out of cheese" >&2 && exit 3 ;;
    hang) trap '' TERM HUP INT && wait ;;
    flood) exec yes info string blah ;;
    flood-errors) exec yes blah 3>&1 >&2 ;;
    long-line) exec head -c 100000000 /dev/zero ;;
    illegal) printf 'bestmove z\3779\n' ;;
    resign) echo "bestmove resign" ;;
    twice) printf '\n  BestMove   %s ponder x \r\nbestmove z9\n' "$square" ;;
    *) echo "bestmove $square" ;;
    esac
}

while read -r command rest; do
    echo "$command $rest" >>"$folder/input"
    case $command in
    ugi) echo ugiok ;;
    isready) echo readyok ;;
    position) position=$rest ;;
    quit) exit ;;
    go)
        free_square
        if [ -e "$folder/committed" ]; then
            echo "bestmove $square"
        else
            : >"$folder/committed"
            commit "$2"
        fi
        ;;
    esac
done

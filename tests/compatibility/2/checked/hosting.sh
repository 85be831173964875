#!/bin/sh
# hosting.sh FORMAT SEED PLAYER PLAYER prints each player's last answer in that format.
printf "$1\n" "$(printf '%s\n' "$2" 0 | $3 | tail -n 1)" "$(printf '%s\n' "$2" 0 | $4 | tail -n 1)"

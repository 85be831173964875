#!/bin/sh
# A referee on the line protocol. Each seat names a number, and scores that times the case's die.
# It fails on the case that its argument names.
read -r _ seats seed
[ "$1" != "$2" ] || exit 1
die=$((seed % 6 + 1)) seat=0 scores=
echo "metric - die $die"
while [ $seat -lt "$seats" ]; do
  printf 'picture 6 1\nlegend mark the die\ndraw rect mark 0 0 0 %s 1\n' $die
  printf 'clock %s\nsend %s %s\nask %s\n' $seat $seat $die $seat
  read -r _ _ clock
  read -r _ _ number
  echo "note seat $seat has the clock $clock"
  scores="$scores $((number * die))" seat=$((seat + 1))
done
echo "end$scores"

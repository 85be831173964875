#!/bin/sh
# Adds the step that it was greeted with, but makes an illegal move at a count of 9.
while read -r word number; do
  case $word in
    hello) step=$number; echo '!' ;;
    bye) exit 0 ;;
    9) echo "nine is too hard" >&2; echo 9 ;;
    *) echo "$step" ;;
  esac
done

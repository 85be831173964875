#!/bin/sh
# Adds 1. Without a goodbye it prints a question, which the game refuses under a judge.
while read -r word _; do
  case $word in
    hello) echo '!' ;;
    bye) exit 0 ;;
    *) echo 1 ;;
  esac
done
echo 'no goodbye?'

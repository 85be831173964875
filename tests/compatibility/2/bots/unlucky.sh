#!/bin/sh
# Is killed at its first move ever, so that round is played again.
while read -r word _; do
  case $word in
    hello) echo '!' ;;
    bye) exit 0 ;;
    *) [ -e killed.log ] || { : >killed.log; kill -9 $$; }; echo "$STEP" ;;
  esac
done

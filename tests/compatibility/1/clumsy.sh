#!/bin/sh
# Adds 2, but makes an illegal move at a count of 13.
while read -r count; do
  if [ "$count" = 13 ]; then echo 9; else echo 2; fi
done

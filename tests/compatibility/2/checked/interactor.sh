#!/bin/sh
cat "$1"
read -r answer
[ "$answer" = 2 ] && exit 42
exit 43

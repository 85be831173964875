#!/bin/sh
# Answers each line with its argument.
while read -r _; do echo "$1"; done

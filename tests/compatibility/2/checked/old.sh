#!/bin/sh
# A referee on the old CodinGame protocol. Each seat moves twice, and the seed picks the winner.
read -r _ seed
read -r _
for seat in 0 1 0 1; do
  printf '###Input %s\n%s\n###Output %s 1\n' $seat "$seed" $seat
  read -r _
done
echo "###End $((seed % 2)) $((1 - seed % 2))"

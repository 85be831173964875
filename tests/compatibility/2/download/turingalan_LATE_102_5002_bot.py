import sys

input()
print("!", flush=True)
input()
sys.exit("not finished yet")

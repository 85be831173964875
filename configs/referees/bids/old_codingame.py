"""One turn between two seats, on cg-brutaltester's old protocol: the lower bid wins."""

while not input().startswith("###Start"):
    pass
bids = []
for seat in (0, 1):
    print(f"###Input {seat}\n1\n###Output {seat} 1", flush=True)
    bid = input().strip()
    bids.append(int(bid) if bid in list("123456789") else 10)
print("###End", "01" if bids[0] == bids[1] else "0 1" if bids[0] < bids[1] else "1 0")

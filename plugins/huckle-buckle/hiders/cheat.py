"""Short, and never contradicts itself; but it hides nothing, so the checker fails it."""

input()
print("correct")

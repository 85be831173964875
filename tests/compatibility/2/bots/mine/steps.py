def step(count):
    return (15 - count) % 4 or 1

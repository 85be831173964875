def step(count):
    return 2

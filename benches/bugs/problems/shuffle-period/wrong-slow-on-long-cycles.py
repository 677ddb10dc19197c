# Walks each cycle again from every one of its cards: quadratic on a long cycle.
from math import lcm

n = int(input())
p = [int(v) - 1 for v in input().split()]
lengths = set()
for i in range(n):
    j, length = p[i], 1
    while j != i:
        j = p[j]
        length += 1
    lengths.add(length)
print(lcm(*lengths) % (10**9 + 7))

from math import isqrt

for _ in range(int(input())):
    n = int(input())
    print(sum(len({d, n // d}) for d in range(1, isqrt(n) + 1) if n % d == 0))

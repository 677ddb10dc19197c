# Takes the root of a - 1, and so crashes when a is 0.
from math import isqrt

a, b = map(int, input().split())
print(isqrt(b) - isqrt(a - 1))

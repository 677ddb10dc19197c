import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
n = random.randint(1, 10)
print(n)
for _ in range(n):
    first = random.randint(0, 20)
    print(first, random.randint(first, 20))

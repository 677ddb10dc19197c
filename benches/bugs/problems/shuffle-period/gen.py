import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
n = random.randint(1, 10)
print(n)
print(*random.sample(range(1, n + 1), n))

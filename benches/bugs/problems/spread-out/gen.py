import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
n = random.randint(2, 10)
print(n, random.randint(2, n))
print(*sorted(random.sample(range(-20, 21), n)))

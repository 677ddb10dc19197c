import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
n = random.randint(2, 10)
q = random.randint(1, 5)
print(n, q)
print(*(random.randint(1, i - 1) for i in range(2, n + 1)))
print(*(random.randint(1, 100) for _ in range(n)))
for _ in range(q):
    print(random.randint(1, n), random.randint(1, n))

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
n = random.randint(2, 10)
m = random.randint(0, 15)
print(n, m)
for _ in range(m):
    print(random.randint(1, n), random.randint(1, n), random.randint(1, 10))

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
n = random.randint(1, 10)
q = random.randint(1, 10)
print(n, q)
print(*(random.randint(-10, 10) for _ in range(n)))
for i in range(q):
    k = random.randint(1, n)
    if i < q - 1 and random.randint(1, 2) == 1:
        print(1, k, random.randint(-10, 10))
    else:
        print(2, k, random.randint(k, n))

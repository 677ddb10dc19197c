import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
t = random.randint(1, 5)
print(t)
for _ in range(t):
    print(random.randint(1, 1000))

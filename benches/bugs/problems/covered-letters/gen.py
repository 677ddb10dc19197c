import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
n = random.randint(1, 12)
print("".join(random.choices("ab", k=n)))
print("".join(random.choices("ab", k=random.randint(1, min(n, 4)))))

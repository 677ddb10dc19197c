import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
a = random.randint(0, 100)
print(a, random.randint(a, 100))

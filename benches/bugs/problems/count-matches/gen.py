import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
print("".join(random.choices("abc", k=random.randint(1, 10))))
print("".join(random.choices("abc", k=random.randint(1, 3))))

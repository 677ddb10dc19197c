import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
h = random.randint(1, 6)
w = random.randint(2, 6)
cells = random.choices("..#", k=h * w)
start, goal = random.sample(range(h * w), 2)
cells[start], cells[goal] = "S", "G"
print(h, w)
for r in range(h):
    print("".join(cells[r * w : (r + 1) * w]))

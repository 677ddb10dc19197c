# Marks a cell when it leaves the queue, so open areas are queued exponentially often.
from collections import deque

h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
todo = deque((r, c, 0) for r in range(h) for c in range(w) if grid[r][c] == "S")
answer = -1
while todo:
    r, c, steps = todo.popleft()
    if grid[r][c] == "G":
        answer = steps
        break
    grid[r][c] = "#"
    for y, x in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= y < h and 0 <= x < w and grid[y][x] != "#":
            todo.append((y, x, steps + 1))
print(answer)

h, w = map(int, input().split())
cells = {(r, c): ch for r in range(h) for c, ch in enumerate(input()) if ch != "#"}
reached = {cell for cell in cells if cells[cell] == "S"}
for steps in range(h * w):
    if any(cells[cell] == "G" for cell in reached):
        print(steps)
        break
    reached |= {(r, c) for r, c in cells for y, x in reached if abs(r - y) + abs(c - x) == 1}
else:
    print(-1)

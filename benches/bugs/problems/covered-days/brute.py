n = int(input())
spans = [tuple(map(int, input().split())) for _ in range(n)]
best = 0
for start, _ in spans:
    day = start
    while ends := [last for first, last in spans if first <= day <= last]:
        day = max(ends) + 1
    best = max(best, day - start)
print(best)

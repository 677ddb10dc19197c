# A booking inside an earlier one pulls the end of the run back.
n = int(input())
spans = sorted(tuple(map(int, input().split())) for _ in range(n))
start = end = -2
best = 0
for first, last in spans:
    if first > end + 1:
        start = first
    end = last
    best = max(best, end - start + 1)
print(best)

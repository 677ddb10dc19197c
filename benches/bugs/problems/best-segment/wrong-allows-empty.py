# Allows the empty segment, so an all-negative array gives 0.
input()
best = run = 0
for x in map(int, input().split()):
    run = max(0, run + x)
    best = max(best, run)
print(best)

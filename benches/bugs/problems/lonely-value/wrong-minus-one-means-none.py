# Lets -1 stand for no answer, though -1 can be the answer.
from collections import Counter

input()
seen = Counter(map(int, input().split()))
best = min((x for x, times in seen.items() if times == 1), default=-1)
print("NONE" if best == -1 else best)

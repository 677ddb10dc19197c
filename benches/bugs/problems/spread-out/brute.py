from itertools import combinations

n, k = map(int, input().split())
x = list(map(int, input().split()))
print(max(min(c[i + 1] - c[i] for i in range(k - 1)) for c in combinations(x, k)))

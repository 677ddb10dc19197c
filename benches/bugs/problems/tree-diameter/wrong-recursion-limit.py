# Recurses under the default recursion limit, and so crashes on a deep tree.
def farthest(u: int, parent: int) -> tuple[int, int]:
    best = (0, u)
    for v in adj[u]:
        if v != parent:
            depth, end = farthest(v, u)
            best = max(best, (depth + 1, end))
    return best


n = int(input())
adj: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b = map(int, input().split())
    adj[a].append(b)
    adj[b].append(a)
print(farthest(farthest(1, 0)[1], 0)[0])

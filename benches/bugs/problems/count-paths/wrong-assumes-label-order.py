# Takes 1, 2, ..., n for a topological order.
n, m = map(int, input().split())
edges = sorted(tuple(map(int, input().split())) for _ in range(m))
ways = [0] * (n + 1)
ways[1] = 1
for u, v in edges:
    ways[v] = (ways[v] + ways[u]) % (10**9 + 7)
print(ways[n])

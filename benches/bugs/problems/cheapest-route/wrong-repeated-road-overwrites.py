# Keeps only the last of several roads between the same two towns.
import heapq

n, m = map(int, input().split())
adj: list[dict[int, int]] = [{} for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    adj[u][v] = adj[v][u] = w
cost: dict[int, int] = {}
heap = [(0, 1)]
while heap:
    d, u = heapq.heappop(heap)
    if u not in cost:
        cost[u] = d
        for v, w in adj[u].items():
            heapq.heappush(heap, (d + w, v))
print(cost.get(n, -1))

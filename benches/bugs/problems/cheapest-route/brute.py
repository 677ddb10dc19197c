n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
cost = {1: 0}
for _ in range(n):
    for u, v, w in roads:
        for a, b in ((u, v), (v, u)):
            if a in cost and (b not in cost or cost[a] + w < cost[b]):
                cost[b] = cost[a] + w
print(cost.get(n, -1))

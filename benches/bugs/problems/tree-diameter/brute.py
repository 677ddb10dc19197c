n = int(input())
dist = [[0 if i == j else n for j in range(n)] for i in range(n)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    dist[u - 1][v - 1] = dist[v - 1][u - 1] = 1
for k in range(n):
    for i in range(n):
        for j in range(n):
            dist[i][j] = min(dist[i][j], dist[i][k] + dist[k][j])
print(max(max(row) for row in dist))

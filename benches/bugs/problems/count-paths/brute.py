def paths(start: int) -> int:
    return 1 if start == n else sum(paths(v) for u, v in edges if u == start)


n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
print(paths(1) % (10**9 + 7))

from math import prod

n, q = map(int, input().split())
parent = [0, 0, *map(int, input().split())]
a = [0, *map(int, input().split())]


def ancestors(u: int) -> set[int]:
    found = set()
    while u:
        found.add(u)
        u = parent[u]
    return found


for _ in range(q):
    left, right = map(ancestors, map(int, input().split()))
    path = (left ^ right) | {max(left & right)}
    print(prod(a[u] for u in path) % 998244353)

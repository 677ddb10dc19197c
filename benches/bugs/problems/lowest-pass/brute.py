n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]


def passable(height: int) -> bool:
    seen = {1}
    for _ in range(n):
        for u, v, w in roads:
            if w <= height and (u in seen or v in seen):
                seen |= {u, v}
    return n in seen


print(min((w for _, _, w in roads if passable(w)), default=-1))

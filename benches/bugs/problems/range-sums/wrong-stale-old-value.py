# Does not store the new value, so a second update of a cell adds the wrong difference.
def add(k: int, x: int) -> None:
    while k <= n:
        tree[k] += x
        k += k & -k


def prefix(k: int) -> int:
    return tree[k] + prefix(k & (k - 1)) if k else 0


n, q = map(int, input().split())
a = list(map(int, input().split()))
tree = [0] * (n + 1)
for i, value in enumerate(a, 1):
    add(i, value)
for _ in range(q):
    kind, x, y = map(int, input().split())
    if kind == 1:
        add(x, y - a[x - 1])
    else:
        print(prefix(y) - prefix(x - 1))

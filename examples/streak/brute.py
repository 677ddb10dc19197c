"""The greatest sum of k or more neighbours, by trying every stretch."""

n, k = map(int, input().split())
a = list(map(int, input().split()))
print(max(sum(a[start:end]) for start in range(n) for end in range(start + k, n + 1)))

# Greedily drops the inner point whose neighbours are closest, until k are left.
import heapq

n, k = map(int, input().split())
x = list(map(int, input().split()))
left = list(range(-1, n - 1))
right = list(range(1, n + 1))
alive = [True] * n
heap = [(x[i + 1] - x[i - 1], i) for i in range(1, n - 1)]
heapq.heapify(heap)
while n > k:
    span, i = heapq.heappop(heap)
    if not alive[i] or span != x[right[i]] - x[left[i]]:
        continue
    alive[i] = False
    n -= 1
    right[left[i]], left[right[i]] = right[i], left[i]
    for j in (left[i], right[i]):
        if 0 < j < len(x) - 1:
            heapq.heappush(heap, (x[right[j]] - x[left[j]], j))
print(min(x[i] - x[left[i]] for i in range(1, len(x)) if alive[i]))

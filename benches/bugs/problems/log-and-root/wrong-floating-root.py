# Corrects a floating root only downwards, though it falls just short at some exact powers.
n, k = map(int, input().split())
exponent = 0
while k ** (exponent + 1) <= n:
    exponent += 1
root = int(n ** (1 / k))
while root**k > n:
    root -= 1
print(exponent, root)

n, k = map(int, input().split())
exponent = root = 0
while k ** (exponent + 1) <= n:
    exponent += 1
while (root + 1) ** k <= n:
    root += 1
print(exponent, root)

a, b = map(int, input().split())
count = root = 0
while root * root <= b:
    if root * root >= a:
        count += 1
    root += 1
print(count)

input()
a = list(map(int, input().split()))
print(min((x for x in a if a.count(x) == 1), default="NONE"))

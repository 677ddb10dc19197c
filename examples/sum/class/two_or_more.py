input()
values = [int(word) for word in input().split()]
print(values[0] + values[1] + sum(values[2:]))

n = int(input())
p = [int(v) - 1 for v in input().split()]
places = p
rounds = 1
while places != list(range(n)):
    places = [p[i] for i in places]
    rounds += 1
print(rounds % (10**9 + 7))

s = input()
t = input()
print(len({i + j for i in range(len(s)) if s.startswith(t, i) for j in range(len(t))}))

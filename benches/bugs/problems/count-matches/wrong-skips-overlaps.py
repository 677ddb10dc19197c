# Uses str.count, which skips overlapping occurrences.
s = input()
p = input()
print(s.count(p))

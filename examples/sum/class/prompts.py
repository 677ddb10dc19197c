input("How many numbers? ")
print("The sum is", sum(map(int, input("The numbers: ").split())))

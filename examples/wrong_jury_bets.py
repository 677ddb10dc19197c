"""A solution of jury-bets that passes both examples, and is wrong. The README finds out why."""


def main() -> None:
    n, stake, m, _ = map(int, input().split())
    forecasts = [[int(count) for count in input().split()[1:]] for _ in range(n)]
    results = [input().split()[1:] for _ in range(m)]
    solved = [column.count("+") for column in zip(*results)]
    errors = [sum(abs(a - b) for a, b in zip(forecast, solved)) for forecast in forecasts]
    print(round(n * stake / errors.count(min(errors))))


main()

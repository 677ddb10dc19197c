// The greatest sum of k or more neighbours. It has a bug.
#include <bits/stdc++.h>

int main() {
    int n, k;
    std::cin >> n >> k;
    std::vector<long long> prefix(n + 1);
    for (int i = 1; i <= n; i++) {
        std::cin >> prefix[i];
        prefix[i] += prefix[i - 1];
    }
    long long best = prefix[k], lowest = 0;
    for (int end = k + 1; end <= n; end++) {
        best = std::max(best, prefix[end] - lowest);
        lowest = std::min(lowest, prefix[end - k]);
    }
    std::cout << best << "\n";
}

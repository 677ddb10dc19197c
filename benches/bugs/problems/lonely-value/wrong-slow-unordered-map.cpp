// Counts with the default hash, so multiples of the table's size share one bucket.
#include <algorithm>
#include <climits>
#include <iostream>
#include <unordered_map>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    unordered_map<int, int> seen;
    for (int x; n-- && cin >> x;) seen[x]++;
    int best = INT_MAX;
    for (auto [x, times] : seen)
        if (times == 1) best = min(best, x);
    if (best == INT_MAX) cout << "NONE\n";
    else cout << best << "\n";
}

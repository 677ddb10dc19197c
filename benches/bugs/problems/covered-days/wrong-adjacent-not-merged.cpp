// Does not join a booking to one that ended the day before.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<pair<int, int>> spans(n);
    for (auto &[l, r] : spans) cin >> l >> r;
    sort(spans.begin(), spans.end());
    int start = -2, end = -2, best = 0;
    for (auto [l, r] : spans) {
        if (l > end) start = l;
        end = max(end, r);
        best = max(best, end - start + 1);
    }
    cout << best << "\n";
}

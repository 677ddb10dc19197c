// Starts with day 0 as a run, as if it were always taken.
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
    int start = 0, end = 0, best = 0;
    for (auto [l, r] : spans) {
        if (l > end + 1) start = l;
        end = max(end, r);
        best = max(best, end - start + 1);
    }
    cout << best << "\n";
}

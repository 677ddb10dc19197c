#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    vector<int> x(n);
    for (int &v : x) cin >> v;
    long long lo = 1, hi = x[n - 1] - x[0];
    while (lo < hi) {
        long long mid = (lo + hi + 1) / 2;
        int taken = 1, last = x[0];
        for (int v : x) {
            if (v - last >= mid) {
                taken++;
                last = v;
            }
        }
        if (taken >= k) lo = mid;
        else hi = mid - 1;
    }
    cout << lo << "\n";
}

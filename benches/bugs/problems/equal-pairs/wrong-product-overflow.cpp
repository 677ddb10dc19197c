// Computes c * (c - 1) in 32 bits before adding it to the 64-bit total.
#include <iostream>
#include <map>
using namespace std;

int main() {
    int t;
    cin >> t;
    while (t--) {
        int n;
        cin >> n;
        map<int, int> seen;
        for (int i = 0; i < n; i++) {
            int x;
            cin >> x;
            seen[x]++;
        }
        long long pairs = 0;
        for (auto [x, c] : seen) pairs += c * (c - 1) / 2;
        cout << pairs << "\n";
    }
}

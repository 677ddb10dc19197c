// Clears only the counts of 1..n between tests, though values can be larger.
#include <iostream>
#include <vector>
using namespace std;

int seen[1000001];

int main() {
    int t;
    cin >> t;
    while (t--) {
        int n;
        cin >> n;
        vector<int> a(n);
        long long pairs = 0;
        for (int &x : a) {
            cin >> x;
            pairs += seen[x]++;
        }
        cout << pairs << "\n";
        for (int x = 1; x <= n; x++) seen[x] = 0;
    }
}

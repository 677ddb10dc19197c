// Clears the whole table after every test: too slow on many small tests.
#include <cstring>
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
        memset(seen, 0, sizeof seen);
    }
}

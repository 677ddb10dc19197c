// Trusts a hash modulo 10^6 + 3, which some window of a long text is likely to share with t.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

const long long BASE = 31, MOD = 1000003;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string s, t;
    cin >> s >> t;
    int n = s.size(), m = t.size();
    long long wanted = 0, window = 0, power = 1;
    for (char c : t) {
        wanted = (wanted * BASE + c) % MOD;
        power = power * BASE % MOD;
    }
    int covered = 0, last = -1;
    for (int i = 0; i < n; i++) {
        window = (window * BASE + s[i]) % MOD;
        if (i >= m) window = (window + (MOD - power) * s[i - m]) % MOD;
        if (i + 1 < m || window != wanted) continue;
        covered += min(m, i - last);
        last = i;
    }
    cout << covered << "\n";
}

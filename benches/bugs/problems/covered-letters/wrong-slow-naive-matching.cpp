// Compares t afresh at every position, which is slow when long prefixes of it keep matching.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string s, t;
    cin >> s >> t;
    int n = s.size(), m = t.size();
    int covered = 0, last = -m;
    for (int i = 0; i + m <= n; i++) {
        int k = 0;
        while (k < m && s[i + k] == t[k]) k++;
        if (k < m) continue;
        covered += min(m, i - last);
        last = i;
    }
    cout << covered << "\n";
}

// Finds the matches in linear time, but then marks every position of each one.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string s, t;
    cin >> s >> t;
    int n = s.size(), m = t.size();
    vector<int> border(m);
    for (int i = 1, k = 0; i < m; i++) {
        while (k && t[i] != t[k]) k = border[k - 1];
        if (t[i] == t[k]) k++;
        border[i] = k;
    }
    vector<bool> covered(n);
    for (int i = 0, k = 0; i < n; i++) {
        while (k && (k == m || s[i] != t[k])) k = border[k - 1];
        if (s[i] == t[k]) k++;
        if (k < m) continue;
        for (int j = i - m + 1; j <= i; j++) covered[j] = true;
    }
    cout << count(covered.begin(), covered.end(), true) << "\n";
}

#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    sort(a.begin(), a.end());
    for (int i = 0; i < n; i++) {
        if ((i > 0 && a[i - 1] == a[i]) || (i + 1 < n && a[i + 1] == a[i])) continue;
        cout << a[i] << "\n";
        return 0;
    }
    cout << "NONE\n";
}

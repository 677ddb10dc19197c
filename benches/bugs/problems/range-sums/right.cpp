#include <iostream>
using namespace std;

const int MAX_N = 200005;
int n, q;
long long a[MAX_N], tree[MAX_N];

void assign(int k, long long x) {
    for (int i = k; i <= n; i += i & -i) tree[i] += x - a[k];
    a[k] = x;
}

long long prefix(int k) {
    return k == 0 ? 0 : tree[k] + prefix(k & (k - 1));
}

int main() {
    cin >> n >> q;
    for (int k = 1; k <= n; k++) {
        int x;
        cin >> x;
        assign(k, x);
    }
    while (q--) {
        int kind, x, y;
        cin >> kind >> x >> y;
        if (kind == 1) assign(x, y);
        else cout << prefix(y) - prefix(x - 1) << "\n";
    }
}

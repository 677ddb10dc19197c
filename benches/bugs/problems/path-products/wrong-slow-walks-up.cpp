// Climbs one parent at a time, which is slow in a deep tree.
#include <iostream>
#include <utility>
using namespace std;

const int N = 200001, MOD = 998244353;
int parent[N], a[N];

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    for (int u = 2; u <= n; u++) cin >> parent[u];
    for (int u = 1; u <= n; u++) cin >> a[u];
    for (int u, v; q-- && cin >> u >> v;) {
        long long answer = 1;
        while (u != v) {
            if (u < v) swap(u, v);
            answer = answer * a[u] % MOD;
            u = parent[u];
        }
        cout << answer * a[u] % MOD << "\n";
    }
}

// Divides products from the root, but a multiple of the modulus has no inverse.
#include <iostream>
#include <utility>
using namespace std;

const int N = 200001, LOG = 18, MOD = 998244353;
int depth[N], up[LOG][N];
long long from_root[N];

long long inverse(long long x) {
    long long result = 1;
    for (int e = MOD - 2; e; e /= 2, x = x * x % MOD)
        if (e % 2) result = result * x % MOD;
    return result;
}

int common_ancestor(int u, int v) {
    if (depth[u] < depth[v]) swap(u, v);
    for (int k = 0; k < LOG; k++)
        if ((depth[u] - depth[v]) >> k & 1) u = up[k][u];
    for (int k = LOG - 1; k >= 0; k--)
        if (up[k][u] != up[k][v]) u = up[k][u], v = up[k][v];
    return u == v ? u : up[0][u];
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    for (int u = 2; u <= n; u++) {
        cin >> up[0][u];
        depth[u] = depth[up[0][u]] + 1;
    }
    from_root[0] = 1;
    for (int u = 1, a; u <= n && cin >> a; u++) from_root[u] = from_root[up[0][u]] * a % MOD;
    for (int k = 1; k < LOG; k++)
        for (int u = 1; u <= n; u++) up[k][u] = up[k - 1][up[k - 1][u]];
    for (int u, v; q-- && cin >> u >> v;) {
        int top = common_ancestor(u, v);
        long long extra = from_root[top] * from_root[up[0][top]] % MOD;
        cout << from_root[u] * from_root[v] % MOD * inverse(extra) % MOD << "\n";
    }
}

#include <iostream>
#include <utility>
using namespace std;

const int N = 200001, LOG = 18, MOD = 998244353;
int depth[N], up[LOG][N], product[LOG][N];

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    for (int u = 2; u <= n; u++) {
        cin >> up[0][u];
        depth[u] = depth[up[0][u]] + 1;
    }
    for (int u = 1; u <= n; u++) cin >> product[0][u];
    for (int k = 1; k < LOG; k++)
        for (int u = 1; u <= n; u++) {
            int half = up[k - 1][u];
            up[k][u] = up[k - 1][half];
            product[k][u] = 1LL * product[k - 1][u] * product[k - 1][half] % MOD;
        }
    for (int u, v; q-- && cin >> u >> v;) {
        long long answer = 1;
        auto climb = [&](int &w, int k) {
            answer = answer * product[k][w] % MOD;
            w = up[k][w];
        };
        if (depth[u] < depth[v]) swap(u, v);
        for (int k = 0; k < LOG; k++)
            if ((depth[u] - depth[v]) >> k & 1) climb(u, k);
        for (int k = LOG - 1; k >= 0; k--)
            if (up[k][u] != up[k][v]) climb(u, k), climb(v, k);
        if (u != v) climb(u, 0), climb(v, 0);
        climb(u, 0);
        cout << answer << "\n";
    }
}

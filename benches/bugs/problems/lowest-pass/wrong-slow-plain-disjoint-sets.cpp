// Joins sets with neither rank nor path compression, so a set can become one long chain.
#include <algorithm>
#include <array>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

vector<int> parent;

int leader(int u) {
    while (parent[u] != u) u = parent[u];
    return u;
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<array<int, 3>> roads(m);
    for (auto &[w, u, v] : roads) cin >> u >> v >> w;
    sort(roads.begin(), roads.end());
    parent.resize(n + 1);
    iota(parent.begin(), parent.end(), 0);
    for (auto [w, u, v] : roads) {
        u = leader(u), v = leader(v);
        parent[max(u, v)] = min(u, v);
        if (leader(n) != 1) continue;
        cout << w << "\n";
        return 0;
    }
    cout << "-1\n";
}

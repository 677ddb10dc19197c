// Takes 10^9 for infinity, so a route of just that height counts as none.
#include <algorithm>
#include <iostream>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    const int INF = 1e9;
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> adj(n + 1);
    for (int u, v, w; m-- && cin >> u >> v >> w;) {
        adj[u].push_back({v, w});
        adj[v].push_back({u, w});
    }
    vector<int> height(n + 1, INF);
    priority_queue<pair<int, int>> heap;
    height[1] = 0;
    heap.push({0, 1});
    while (!heap.empty()) {
        auto [key, u] = heap.top();
        heap.pop();
        if (-key > height[u]) continue;
        for (auto [v, w] : adj[u]) {
            if (max(height[u], w) >= height[v]) continue;
            height[v] = max(height[u], w);
            heap.push({-height[v], v});
        }
    }
    cout << (height[n] == INF ? -1 : height[n]) << "\n";
}

// Relaxes from a plain queue, so a town's roads are scanned again each time that it improves.
#include <algorithm>
#include <iostream>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    const int INF = 2e9;
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> adj(n + 1);
    for (int u, v, w; m-- && cin >> u >> v >> w;) {
        adj[u].push_back({v, w});
        adj[v].push_back({u, w});
    }
    vector<int> height(n + 1, INF);
    vector<char> queued(n + 1);
    queue<int> todo;
    height[1] = 0;
    todo.push(1);
    while (!todo.empty()) {
        int u = todo.front();
        todo.pop();
        queued[u] = false;
        if (height[u] >= height[n]) continue;
        for (auto [v, w] : adj[u]) {
            if (max(height[u], w) >= height[v]) continue;
            height[v] = max(height[u], w);
            if (!queued[v]) todo.push(v);
            queued[v] = true;
        }
    }
    cout << (height[n] == INF ? -1 : height[n]) << "\n";
}

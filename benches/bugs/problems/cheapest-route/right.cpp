#include <iostream>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

int main() {
    const long long INF = 1e18;
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> adj(n + 1);
    for (int u, v, w; m-- && cin >> u >> v >> w;) {
        adj[u].push_back({v, w});
        adj[v].push_back({u, w});
    }
    vector<long long> cost(n + 1, INF);
    priority_queue<pair<long long, int>> heap;
    cost[1] = 0;
    heap.push({0, 1});
    while (!heap.empty()) {
        auto [key, u] = heap.top();
        heap.pop();
        if (-key > cost[u]) continue;
        for (auto [v, w] : adj[u]) {
            if (cost[u] + w >= cost[v]) continue;
            cost[v] = cost[u] + w;
            heap.push({-cost[v], v});
        }
    }
    cout << (cost[n] == INF ? -1 : cost[n]) << "\n";
}

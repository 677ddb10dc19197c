// Considers only the paths that pass through vertex 1.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<vector<int>> adj(n + 1);
    for (int i = 1; i < n; i++) {
        int u, v;
        cin >> u >> v;
        adj[u].push_back(v);
        adj[v].push_back(u);
    }
    vector<int> order{1}, parent(n + 1), height(n + 1);
    for (int i = 0; i < n; i++) {
        for (int v : adj[order[i]]) {
            if (v == parent[order[i]]) continue;
            parent[v] = order[i];
            order.push_back(v);
        }
    }
    int best = 0;
    for (int i = n - 1; i > 0; i--) {
        int v = order[i], u = parent[v];
        if (u == 1) best = max(best, height[u] + height[v] + 1);
        height[u] = max(height[u], height[v] + 1);
    }
    cout << best << "\n";
}

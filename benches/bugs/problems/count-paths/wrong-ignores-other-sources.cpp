// Starts the topological order from vertex 1 alone, so other sources block it.
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<vector<int>> adj(n + 1);
    vector<int> waiting(n + 1), order;
    while (m--) {
        int u, v;
        cin >> u >> v;
        adj[u].push_back(v);
        waiting[v]++;
    }
    order.push_back(1);
    vector<long long> ways(n + 1);
    ways[1] = 1;
    for (size_t i = 0; i < order.size(); i++) {
        int u = order[i];
        for (int v : adj[u]) {
            ways[v] = (ways[v] + ways[u]) % 1000000007;
            if (--waiting[v] == 0) order.push_back(v);
        }
    }
    cout << ways[n] << "\n";
}

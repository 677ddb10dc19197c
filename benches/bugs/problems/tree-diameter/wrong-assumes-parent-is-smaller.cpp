// Assumes that the smaller end of every edge is the parent.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<vector<int>> children(n + 1);
    for (int i = 1; i < n; i++) {
        int u, v;
        cin >> u >> v;
        children[min(u, v)].push_back(max(u, v));
    }
    vector<int> height(n + 1);
    int best = 0;
    for (int u = n; u >= 1; u--) {
        for (int v : children[u]) {
            best = max(best, height[u] + height[v] + 1);
            height[u] = max(height[u], height[v] + 1);
        }
    }
    cout << best << "\n";
}

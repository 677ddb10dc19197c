// Assumes that the best segment ends at the largest prefix sum.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> prefix(n + 1);
    int top = 1;
    for (int i = 1; i <= n; i++) {
        cin >> prefix[i];
        prefix[i] += prefix[i - 1];
        if (prefix[i] >= prefix[top]) top = i;
    }
    long long low = 0;
    for (int i = 0; i < top; i++) low = min(low, prefix[i]);
    cout << prefix[top] - low << "\n";
}

// Keeps the last power of each prime that it meets, not the largest.
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> p(n + 1), seen(n + 1), power(n + 1, 1);
    for (int i = 1; i <= n; i++) cin >> p[i];
    for (int i = 1; i <= n; i++) {
        int length = 0;
        for (int j = i; !seen[j]; j = p[j]) {
            seen[j] = 1;
            length++;
        }
        for (int d = 2; length > 1; d++) {
            int part = 1;
            for (; length % d == 0; length /= d) part *= d;
            if (part > 1) power[d] = part;
        }
    }
    long long answer = 1;
    for (int part : power) answer = answer * part % 1000000007;
    cout << answer << "\n";
}

// Takes the lcm with a value that is already reduced by the modulus.
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> p(n + 1), seen(n + 1);
    for (int i = 1; i <= n; i++) cin >> p[i];
    long long answer = 1;
    for (int i = 1; i <= n; i++) {
        long long length = 0;
        for (int j = i; !seen[j]; j = p[j]) {
            seen[j] = 1;
            length++;
        }
        if (length > 0) answer = lcm(answer, length) % 1000000007;
    }
    cout << answer << "\n";
}

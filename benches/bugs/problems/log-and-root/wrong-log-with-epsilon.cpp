// Adds an epsilon to the logarithm, which then rounds up just below a large power.
#include <cmath>
#include <iostream>
using namespace std;

bool fits(long long root, int k, long long n) {
    while (k--) n /= root;
    return n > 0;
}

int main() {
    long long n;
    int k;
    cin >> n >> k;
    int exponent = log(n) / log(k) + 1e-9;
    long long root = 1;
    for (int step = 1 << 30; step; step /= 2)
        if (fits(root + step, k, n)) root += step;
    cout << exponent << " " << root << "\n";
}

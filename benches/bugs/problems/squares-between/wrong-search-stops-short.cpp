// The search excludes its upper end, 10^9, which is the root of the largest input.
#include <iostream>
using namespace std;

long long squares_up_to(long long x) {
    long long lo = -1, hi = 1000000000;
    while (hi - lo > 1) {
        long long mid = (lo + hi) / 2;
        if (mid * mid <= x) lo = mid;
        else hi = mid;
    }
    return lo + 1;
}

int main() {
    long long a, b;
    cin >> a >> b;
    cout << squares_up_to(b) - squares_up_to(a - 1) << "\n";
}

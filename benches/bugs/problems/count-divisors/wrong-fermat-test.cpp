// Trusts Fermat's test to base 2, which pseudoprimes pass.
#include <cmath>
#include <iostream>
using namespace std;

long long power(long long x, long long e, long long mod) {
    long long result = 1;
    for (; e; e /= 2, x = (__int128)x * x % mod)
        if (e % 2) result = (__int128)result * x % mod;
    return result;
}

bool is_prime(long long n) { return power(2, n - 1, n) == 1; }

bool is_square(long long n) {
    long long root = llround(sqrt(n));
    return root * root == n;
}

int main() {
    int t;
    cin >> t;
    for (long long n; t-- && cin >> n;) {
        int divisors = 1;
        for (int p = 2; p <= 10000; p++) {
            int exponent = 0;
            while (n % p == 0) n /= p, exponent++;
            divisors *= exponent + 1;
        }
        // At most two prime factors are left.
        if (n > 1) divisors *= is_prime(n) ? 2 : is_square(n) ? 3 : 4;
        cout << divisors << "\n";
    }
}

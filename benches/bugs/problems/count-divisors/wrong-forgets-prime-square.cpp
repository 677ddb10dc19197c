// Takes two large prime factors to differ, and so miscounts the square of a large prime.
#include <iostream>
using namespace std;

long long power(long long x, long long e, long long mod) {
    long long result = 1;
    for (; e; e /= 2, x = (__int128)x * x % mod)
        if (e % 2) result = (__int128)result * x % mod;
    return result;
}

bool is_prime(long long n) {
    int twos = __builtin_ctzll(n - 1);
    for (int base : {2, 3, 5, 7, 11}) {
        long long x = power(base, (n - 1) >> twos, n);
        if (x == 1) continue;
        for (int i = 1; i < twos && x != n - 1; i++) x = (__int128)x * x % n;
        if (x != n - 1) return false;
    }
    return true;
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
        if (n > 1) divisors *= is_prime(n) ? 2 : 4;
        cout << divisors << "\n";
    }
}

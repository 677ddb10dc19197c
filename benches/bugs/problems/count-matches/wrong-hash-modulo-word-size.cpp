// Trusts a polynomial hash modulo 2^64, which collides on Thue-Morse strings.
#include <iostream>
#include <string>
using namespace std;

int main() {
    const unsigned long long BASE = 131;
    string s, p;
    cin >> s >> p;
    unsigned long long wanted = 0, window = 0, power = 1;
    for (char c : p) {
        wanted = wanted * BASE + c;
        power *= BASE;
    }
    int matches = 0;
    for (size_t i = 0; i < s.size(); i++) {
        window = window * BASE + s[i];
        if (i >= p.size()) window -= power * s[i - p.size()];
        if (i + 1 >= p.size() && window == wanted) matches++;
    }
    cout << matches << "\n";
}

#include <cmath>
#include <iostream>
using namespace std;

long long squares_up_to(long long x) {
    if (x < 0) return 0;
    long long root = sqrt(x);
    while (root * root > x) root--;
    while ((root + 1) * (root + 1) <= x) root++;
    return root + 1;
}

int main() {
    long long a, b;
    cin >> a >> b;
    cout << squares_up_to(b) - squares_up_to(a - 1) << "\n";
}

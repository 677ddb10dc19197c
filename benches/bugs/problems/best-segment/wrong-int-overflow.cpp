// Keeps the sums in 32-bit integers.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    int best = -2000000000, run = 0;
    for (int i = 0; i < n; i++) {
        int x;
        cin >> x;
        run += x;
        if (run > best) best = run;
        if (run < 0) run = 0;
    }
    cout << best << "\n";
}

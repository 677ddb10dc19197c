// Quicksort always takes the middle element as its pivot, which can be the smallest every time.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

void quicksort(vector<int> &a, int lo, int hi) {
    while (lo < hi) {
        int i = lo, j = hi, pivot = a[(lo + hi) / 2];
        while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i <= j) swap(a[i++], a[j--]);
        }
        if (j - lo < hi - i) quicksort(a, lo, j), lo = i;
        else quicksort(a, i, hi), hi = j;
    }
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    quicksort(a, 0, n - 1);
    for (int i = 0; i < n; i++) {
        if ((i > 0 && a[i - 1] == a[i]) || (i + 1 < n && a[i + 1] == a[i])) continue;
        cout << a[i] << "\n";
        return 0;
    }
    cout << "NONE\n";
}

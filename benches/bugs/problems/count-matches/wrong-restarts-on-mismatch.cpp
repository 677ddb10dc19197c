// Restarts the pattern after a mismatch instead of trying its shorter borders.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    string s, p;
    cin >> s >> p;
    string text = p + "#" + s;
    vector<size_t> border(text.size());
    int matches = 0;
    for (size_t i = 1; i < text.size(); i++) {
        size_t k = border[i - 1];
        if (k == p.size()) k = border[k - 1];
        if (text[i] != text[k]) k = 0;
        if (text[i] == text[k]) k++;
        border[i] = k;
        if (k == p.size()) matches++;
    }
    cout << matches << "\n";
}

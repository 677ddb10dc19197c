// Takes cells from a stack, so the first visit need not be by a shortest route.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    string grid, row;
    while (cin >> row) grid += row;
    const int DR[] = {0, 1, 0, -1}, DC[] = {1, 0, -1, 0};
    vector<int> steps(h * w, -1);
    vector<int> todo;
    todo.push_back(grid.find('S'));
    steps[todo.back()] = 0;
    while (!todo.empty()) {
        int cell = todo.back();
        todo.pop_back();
        for (int d = 0; d < 4; d++) {
            int r = cell / w + DR[d], c = cell % w + DC[d], to = r * w + c;
            if (r < 0 || r >= h || c < 0 || c >= w) continue;
            if (grid[to] == '#' || steps[to] != -1) continue;
            steps[to] = steps[cell] + 1;
            todo.push_back(to);
        }
    }
    cout << steps[grid.find('G')] << "\n";
}

// Checks only the flat index, so a step off a row's end lands in another row.
#include <iostream>
#include <queue>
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
    queue<int> todo;
    todo.push(grid.find('S'));
    steps[todo.front()] = 0;
    while (!todo.empty()) {
        int cell = todo.front();
        todo.pop();
        for (int d = 0; d < 4; d++) {
            int r = cell / w + DR[d], c = cell % w + DC[d], to = r * w + c;
            if (to < 0 || to >= h * w) continue;
            if (grid[to] == '#' || steps[to] != -1) continue;
            steps[to] = steps[cell] + 1;
            todo.push(to);
        }
    }
    cout << steps[grid.find('G')] << "\n";
}

#include <algorithm>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

using std::size_t;
using std::string;
using std::vector;

struct Invalid {
    string why;
};

void require(bool holds, const char* rule) {
    if (!holds) throw Invalid{string("expected ") + rule};
}

// An integer of 128 bits, or none: after an overflow, or in a line that lacks the field.
// No comparison holds of none.
struct Int {
    static constexpr __int128 NONE = -(__int128(1) << 126) * 2;
    __int128 value = NONE;

    Int() = default;
    Int(__int128 value) : value(value) {}
    bool exists() const { return value != NONE; }
};

bool both(Int a, Int b) { return a.exists() && b.exists(); }
bool operator<(Int a, Int b) { return both(a, b) && a.value < b.value; }
bool operator<=(Int a, Int b) { return both(a, b) && a.value <= b.value; }
bool operator==(Int a, Int b) { return both(a, b) && a.value == b.value; }
bool operator!=(Int a, Int b) { return both(a, b) && a.value != b.value; }

Int operator+(Int a, Int b) { return both(a, b) && !__builtin_add_overflow(a.value, b.value, &a.value) ? a : Int(); }
Int operator-(Int a, Int b) { return both(a, b) && !__builtin_sub_overflow(a.value, b.value, &a.value) ? a : Int(); }
Int operator*(Int a, Int b) { return both(a, b) && !__builtin_mul_overflow(a.value, b.value, &a.value) ? a : Int(); }

// The text of the input: one space between fields, and a line feed after every line.
struct Input {
    string text, last_field;
    size_t at = 0;
    bool is_at_line_start = true;

    bool is_at_end() const { return at == text.size(); }

    string field(const char* ends = " \n") {
        if (!is_at_line_start) require(text[at] == ' ' && ++at, "a space and another field");
        size_t end = std::min(text.find_first_of(ends, at), text.size());
        last_field = text.substr(at, end - at);
        at = end;
        is_at_line_start = false;
        return last_field;
    }

    void end_line() {
        require(text[at] == '\n', "the end of the line");
        at++;
        is_at_line_start = true;
    }

    void expect(bool is_found, const string& what) const {
        if (!is_found) throw Invalid{"expected " + what + ", found `" + last_field.substr(0, 50) + "`"};
    }
} in;

//: Rows
// A field's value in each row of a repetition.
template <class T> struct Rows {
    vector<T> values;

    T& operator[](size_t row) {
        if (row >= values.size()) values.resize(row + 1);
        return values[row];
    }
};

//: rows
size_t rows(Int count) {
    require(0 <= count && count <= 1 << 27, "a count that an input can hold");
    return size_t(count.value);
}

//: previous
// The first row is its own previous one.
size_t previous(size_t row) { return row == 0 ? 0 : row - 1; }

//: natural
Int natural(const string& digits) {
    Int value = digits.empty() ? Int() : 0;
    for (char digit : digits) value = '0' <= digit && digit <= '9' ? value * 10 + (digit - '0') : Int();
    return value;
}

//: integer
// With no `+`, no leading zero, and no `-0`.
Int integer(const string& text) {
    bool is_negative = text[0] == '-';
    if (text[is_negative] == '0' && text.size() > 1) return Int();
    return is_negative ? 0 - natural(text.substr(1)) : natural(text);
}

//: padded
Int padded(const string& text, size_t digits) { return text.size() == digits ? natural(text) : Int(); }

//: decimal
// In units of its last digit, so 1.5 with two digits is 150.
Int decimal(const string& text, size_t digits, bool needs_all_digits) {
    bool is_negative = text[0] == '-';
    size_t point = std::min(text.find('.'), text.size());
    string whole = text.substr(is_negative, point - is_negative), fraction = text.substr(std::min(point + 1, text.size()));
    bool has_bare_point = point + 1 == text.size();
    if (has_bare_point || fraction.size() > digits || (needs_all_digits && fraction.size() < digits)) return Int();
    if (whole[0] == '-' || !integer(whole).exists()) return Int();
    Int size = natural(whole + fraction + string(digits - fraction.size(), '0'));
    return !is_negative ? size : 0 < size ? 0 - size : Int();
}

//: member
// An integer in one of the ranges, or one of the words, which count as the numbers from `first_word` on.
Int member(const string& text, const vector<std::pair<Int, Int>>& ranges, const vector<string>& words, Int first_word) {
    auto word = std::find(words.begin(), words.end(), text);
    if (word != words.end()) return first_word + (word - words.begin());
    Int value = integer(text);
    for (auto [least, most] : ranges)
        if (least <= value && value <= most) return value;
    return Int();
}

//: within
Int within(const char* name, Int value, Int least, Int most) {
    if (!(least <= value && value <= most)) in.expect(false, string("a valid ") + name);
    return value;
}

//: length
Int length(const string& word) { return word.empty() ? Int() : Int(word.size()); }

//: word
string word(const char* name, const string& text, const char* alphabet, Int shortest, Int longest) {
    within(name, length(text), shortest, longest);
    in.expect(text.find_first_not_of(alphabet) == string::npos && text.front() != ' ' && text.back() != ' ', string("a valid ") + name);
    return text;
}

//: literal
void literal(const string& text) { in.expect(in.field() == text, "`" + text + "`"); }

//: fields_left
// Those of the current line that have not been read.
vector<string> fields_left() {
    std::istringstream line(in.text.substr(in.at, in.text.find('\n', in.at) - in.at));
    vector<string> fields;
    for (string field; line >> field;) fields.push_back(field);
    return fields;
}

//: closes
// Whether the next line has these fields, and if so reads it.
bool closes(const vector<string>& fields) {
    if (fields_left() != fields) return false;
    for (const string& field : fields) literal(field);
    in.end_line();
    return true;
}

//: Parts
// A field such as `12:30`, which is taken apart from left to right.
struct Parts {
    string rest = in.field();

    string take(size_t count) {
        string part = rest.substr(0, count);
        rest.erase(0, count);
        return part;
    }

    size_t digits_end(size_t from) const { return std::min(rest.find_first_not_of("0123456789", from), rest.size()); }

    string letters(const char* alphabet, size_t most = string::npos) { return take(std::min(rest.find_first_not_of(alphabet), most)); }

    string number(bool may_have_point = false) {
        size_t end = digits_end(rest[0] == '-');
        return take(may_have_point && rest[end] == '.' ? digits_end(end + 1) : end);
    }

    string longest(const vector<string>& words, bool may_be_number) {
        size_t end = may_be_number ? digits_end(rest[0] == '-') : 0;
        for (const string& word : words)
            if (rest.compare(0, word.size(), word) == 0) end = std::max(end, word.size());
        return take(end);
    }

    void skip(const string& text) { in.expect(take(text.size()) == text, "`" + text + "` in the field"); }
    void end() const { in.expect(rest.empty(), "a shorter field"); }
};

//: absolute
Int absolute(Int a) { return a < 0 ? 0 - a : a; }

//: lesser
Int lesser(Int a, Int b) { return !both(a, b) ? Int() : a < b ? a : b; }

//: greater
Int greater(Int a, Int b) { return !both(a, b) ? Int() : a < b ? b : a; }

//: floor_divide
Int floor_divide(Int a, Int b) { return a.exists() && 0 < b ? Int(a.value / b.value - (a.value % b.value < 0)) : Int(); }

//: power
Int power(Int base, Int exponent) {
    if (!base.exists() || !(0 <= exponent && exponent < 1LL << 32)) return Int();
    Int result = 1;
    for (auto left = exponent.value; left > 0; left /= 2, base = base * base)
        if (left % 2 == 1) result = result * base;
    return result;
}

//: total
// Of a field's values, or its words' lengths.
Int total(Int value) { return value.exists() ? value : 0; }
Int total(const string& word) { return word.size(); }
template <class T> Int total(const Rows<T>& field) {
    Int sum = 0;
    for (const T& row : field.values) sum = sum + total(row);
    return sum;
}

//: occurrences
// Of a value in a field, or of a letter in its words.
Int occurrences(Int value, Int wanted) { return value == wanted; }
Int occurrences(const string& word, Int letter) { return std::count(word.begin(), word.end(), char(letter.value)); }
template <class T> Int occurrences(const Rows<T>& field, Int wanted) {
    Int sum = 0;
    for (const T& row : field.values) sum = sum + occurrences(row, wanted);
    return sum;
}

//: Seen
template <class... Fields> struct Seen {
    std::set<std::tuple<Fields...>> all;

    bool is_new(const Fields&... values) { return all.emplace(values...).second; }
};

//: divides
bool divides(Int divisor, Int multiple) { return divisor != 0 && multiple.exists() && multiple.value % divisor.value == 0; }

//: is_power
bool is_power(Int value, Int base) {
    while (1 < value && divides(base, value)) value = value.value / base.value;
    return value == 1;
}

//: is_prime
// Miller and Rabin's test. These witnesses make it exact below 2^64.
bool is_prime(Int number) {
    if (!(2 <= number && number.value >> 64 == 0)) return false;
    unsigned __int128 n = number.value, odd = n - 1;
    while (odd % 2 == 0) odd /= 2;
    for (unsigned witness : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (n % witness == 0) return n == witness;
        unsigned __int128 x = 1, base = witness;
        for (auto left = odd; left > 0; left /= 2, base = base * base % n)
            if (left % 2 == 1) x = x * base % n;
        bool passes = x == 1;
        for (auto exponent = odd; exponent < n - 1 && !passes; exponent *= 2, x = x * x % n) passes = x == n - 1;
        if (!passes) return false;
    }
    return true;
}

//: is_balanced
bool is_balanced(const string& word) {
    const string opening = "([{", closing = ")]}";
    string expected;
    for (char letter : word) {
        if (opening.find(letter) != string::npos) {
            expected += closing[opening.find(letter)];
        } else if (closing.find(letter) != string::npos) {
            if (expected.empty() || expected.back() != letter) return false;
            expected.pop_back();
        }
    }
    return expected.empty();
}

//: neighbours_differ
bool neighbours_differ(const string& word) { return std::adjacent_find(word.begin(), word.end()) == word.end(); }

//: has_only
bool has_only(const string& word, const char* letters) { return word.find_first_not_of(letters) == string::npos; }

//: has_at
// Places count from 1, and a place that the word lacks may hold anything.
bool has_at(const string& word, Int place, const char* letters) {
    if (!(1 <= place && place <= length(word))) return place.exists();
    return has_only(word.substr(size_t(place.value) - 1, 1), letters);
}

//: is_long_integer
// For integers of any length, as text.
bool is_at_most(const string& a, const string& b) {
    if ((a[0] == '-') != (b[0] == '-')) return a[0] == '-';
    auto size = [](const string& text) { return std::make_pair(text.size(), text); };
    return a[0] == '-' ? size(b) <= size(a) : size(a) <= size(b);
}

bool is_long_integer(const string& text, const string& least, const string& most) {
    string digits = text.substr(text[0] == '-');
    bool is_integer = text == "0" || (!digits.empty() && digits[0] != '0' && has_only(digits, "0123456789"));
    return is_integer && is_at_most(least, text) && is_at_most(text, most);
}

//: Pairs
// The edges of a graph, or the vertices of a polygon.
using Pairs = vector<std::pair<__int128, __int128>>;

//: has_no_loop
bool has_no_loop(const Pairs& edges) {
    return std::none_of(edges.begin(), edges.end(), [](auto edge) { return edge.first == edge.second; });
}

//: has_no_repeat
bool has_no_repeat(Pairs edges, bool is_directed) {
    for (auto& [u, v] : edges)
        if (!is_directed && v < u) std::swap(u, v);
    std::sort(edges.begin(), edges.end());
    return std::adjacent_find(edges.begin(), edges.end()) == edges.end();
}

//: Components
struct Components {
    std::map<__int128, __int128> parents;

    __int128 leader(__int128 vertex) {
        auto parent = [&](__int128 child) -> __int128& { return parents.emplace(child, child).first->second; };
        while (parent(vertex) != vertex) vertex = parent(vertex) = parent(parent(vertex));
        return vertex;
    }

    // False if they were joined already.
    bool join(__int128 u, __int128 v) {
        u = leader(u), v = leader(v);
        parents[u] = v;
        return u != v;
    }
};

//: forest_edges
// How many of the edges a spanning forest has.
Int forest_edges(const Pairs& edges) {
    Components components;
    return std::count_if(edges.begin(), edges.end(), [&](auto edge) { return components.join(edge.first, edge.second); });
}

//: is_bipartite
// Each vertex has a copy on either side, and an edge joins copies on opposite sides.
bool is_bipartite(const Pairs& edges) {
    Components copies;
    for (auto [u, v] : edges) {
        copies.join(2 * u, 2 * v + 1);
        copies.join(2 * u + 1, 2 * v);
        if (copies.leader(2 * u) == copies.leader(2 * v)) return false;
    }
    return true;
}

//: has_no_directed_cycle
// Takes away vertices that no edge enters, and sees whether edges are left.
bool has_no_directed_cycle(const Pairs& edges) {
    std::map<__int128, vector<__int128>> next;
    std::map<__int128, size_t> entering;
    for (auto [u, v] : edges) next[u].push_back(v), entering[v]++;
    vector<__int128> sources;
    for (auto& vertex : next)
        if (entering.count(vertex.first) == 0) sources.push_back(vertex.first);
    size_t left = edges.size();
    for (size_t done = 0; done < sources.size(); done++)
        for (auto v : next[sources[done]])
            if (left--, --entering[v] == 0) sources.push_back(v);
    return left == 0;
}

//: reached
std::set<__int128> reached(const Pairs& edges, bool is_directed, Int start) {
    std::map<__int128, vector<__int128>> next;
    for (auto [u, v] : edges) {
        next[u].push_back(v);
        if (!is_directed) next[v].push_back(u);
    }
    std::set<__int128> seen = {start.value};
    vector<__int128> found = {start.value};
    for (size_t done = 0; done < found.size(); done++)
        for (auto v : next[found[done]])
            if (seen.insert(v).second) found.push_back(v);
    return seen;
}

//: is_convex
// Every turn is to the same side, and the edges' direction goes around once.
bool is_convex(const Pairs& points, bool is_clockwise) {
    size_t count = points.size(), rounds = 0;
    auto edge_from = [&](size_t at) {
        auto from = points[at % count], to = points[(at + 1) % count];
        return std::make_pair(to.first - from.first, to.second - from.second);
    };
    for (size_t at = 0; at < count; at++) {
        auto entering = edge_from(at), leaving = edge_from(at + 1), none = decltype(entering)();
        __int128 turn = entering.first * leaving.second - entering.second * leaving.first;
        if (turn == 0 || (turn < 0) != is_clockwise) return false;
        rounds += entering < none && none < leaving;
    }
    return count >= 3 && rounds == 1;
}

#include <stdio.h>

int main(void) {
    int n;
    long long sum = 0, value;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%lld", &value);
        sum += value;
    }
    printf("%lld\n", sum);
}

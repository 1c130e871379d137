#version 450
layout(set = 0, binding = 0) buffer Data { int found; int values[]; };

void main() {
    int sum = 0;
    for (int i = 0; i < 64; i++) {
        int value = values[i];
        if (value < 0) { sum = -sum; break; }
        switch (value) {
            case 0: continue;
            case 1: if (sum > 9) break; sum++;
            default: sum += value;
        }
        sum *= 2;
    }
    found = sum;
}
